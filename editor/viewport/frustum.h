#pragma once

#include "editor/model/box_tree.h"
#include "editor/viewport/camera.h"

namespace diorama::editor {

/// Passes every box that shows in this part of the view, or a few pixels from it, and not many others.
BoxTest showsIn(const Camera& camera, const QRectF& area);
BoxTest showsAt(const Camera& camera, const QPointF& point);
BoxTest showsInView(const Camera& camera);

} // namespace diorama::editor
