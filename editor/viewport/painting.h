// The tools that paint tiles.
#pragma once

#include "editor/viewport/drags.h"

namespace diorama::editor {

/// The brush's layer. Null if the level has none that can be painted.
const TileLayer* paintedLayer(const OpenLevel& open);
/// With `picks`, the cells that the drag covers become the brush.
std::unique_ptr<Drag> startPainting(OpenLevel& open, Tool tool, bool picks);
/// The brush, where a press would put it.
void paintBrush(ScenePainter& painter, const OpenLevel& open, const QPointF& point, Tool tool);

} // namespace diorama::editor
