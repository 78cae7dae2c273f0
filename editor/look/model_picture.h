#pragma once

#include "core/geometry/rotation.h"
#include "core/level/shape.h"

#include <QRectF>

#include <span>

class QPainter;

namespace diorama::editor {

/// Seen from the front, a little above and to one side, with y up. It needs no OpenGL.
void drawModels(QPainter& painter, std::span<const Model> models, const QRectF& area);
/// At one of the painter's units for each of the model's. `view` turns them so that z points at the eye.
void drawModelsFrom(QPainter& painter, std::span<const Model> models, const Matrix3& view);

} // namespace diorama::editor
