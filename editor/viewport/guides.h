// The lines that explain a level in three dimensions: its floor plan, paths, links and forces.
#pragma once

#include "editor/viewport/mesh_renderer.h"
#include "editor/viewport/scene_painter.h"
#include "editor/viewport/view_options.h"

namespace diorama::editor {

void addGuides(DrawList& list, const OpenLevel& open, const Camera& camera, const ViewOptions& options);
/// Those of the selection, over everything.
void paintGuides(ScenePainter& painter, const OpenLevel& open);

} // namespace diorama::editor
