// The lines that explain a level: its floor plan, paths, links and forces.
#pragma once

#include "editor/viewport/mesh_renderer.h"
#include "editor/viewport/scene_painter.h"
#include "editor/viewport/view_options.h"

namespace diorama::editor {

void addGuides(DrawList& list, const OpenLevel& open, const Camera& camera, const ViewOptions& options);
/// Those of the selection, over everything; in two dimensions, all of them.
void paintGuides(ScenePainter& painter, const OpenLevel& open, const ViewOptions& options);

/// A link or a path under the pointer.
struct GuideHit {
    std::vector<Vec3> points;
    QString title;
    /// What a click selects, and the field that it shows.
    Selection selection;
    std::string field;
};

const Path* pathAt(const OpenLevel& open, const Camera& camera, const QPointF& point);
std::optional<GuideHit> guideAt(const OpenLevel& open, const Camera& camera, const QPointF& point);

} // namespace diorama::editor
