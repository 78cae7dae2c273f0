#pragma once

class QPainter;

namespace diorama::editor {

/// Draws Dear ImGui's last frame. Its font is its only texture.
void rasteriseOverlay(QPainter& painter);

} // namespace diorama::editor
