#pragma once

#include "editor/viewport/mesh_renderer.h"
#include "editor/viewport/scene.h"
#include "editor/viewport/view_options.h"

namespace diorama::editor {

/// A level in three dimensions, as meshes: its terrain, its objects, their shapes and the grid.
DrawList drawListOf(const OpenLevel& open, std::span<const Item> items, const Camera& camera,
                    const ViewOptions& options);

} // namespace diorama::editor
