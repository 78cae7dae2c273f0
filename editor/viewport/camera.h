#pragma once

#include "core/geometry/vector.h"

#include <QRectF>
#include <QTransform>

namespace diorama::editor {

/// Looks straight at the level's x and y. Its results are in the widget's pixels.
struct Camera {
    Vec2 centre{};
    double zoom = 1;
    QSizeF size;

    QPointF toView(const Vec3& point) const;
    QRectF toView(const Bounds& bounds) const { return {toView(bounds.low), toView(bounds.high)}; }
    Vec3 toLevel(const QPointF& point) const;
    Bounds visible() const { return {toLevel({}), toLevel({size.width(), size.height()})}; }
    QTransform transform() const;

    /// In whole factors, so that pixel art stays even. What is under `anchor` stays there.
    void zoomBy(int steps, const QPointF& anchor);
    void frame(const Bounds& bounds, double closest);
    /// Moves as little as it takes to show nothing outside `bounds`, or centres them if they are smaller.
    void keepInside(const Bounds& bounds);
};

} // namespace diorama::editor
