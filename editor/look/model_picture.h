#pragma once

#include "core/level/shape.h"

#include <QRectF>

#include <span>

class QPainter;

namespace diorama::editor {

/// Seen from the front, a little above and to one side, with y up. It needs no OpenGL.
void drawModels(QPainter& painter, std::span<const Model> models, const QRectF& area);

} // namespace diorama::editor
