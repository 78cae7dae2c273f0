#include "editor/viewport/camera.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace diorama::editor {
namespace {

constexpr std::array zooms{1.0 / 32, 1.0 / 16, 1.0 / 8, 1.0 / 4, 1.0 / 3, 1.0 / 2, 1.0,  2.0, 3.0,
                           4.0,      5.0,      6.0,     8.0,     12.0,    16.0,    24.0, 32.0};

/// Of the largest zoom that is no larger, or of the smallest.
int indexOf(double zoom) {
    return std::max(static_cast<int>(std::ranges::upper_bound(zooms, zoom) - zooms.begin()) - 1, 0);
}

} // namespace

QTransform Camera::transform() const {
    // On a whole pixel, or the art would shimmer as it pans.
    return {zoom,
            0,
            0,
            zoom,
            std::round(size.width() / 2 - centre.x * zoom),
            std::round(size.height() / 2 - centre.y * zoom)};
}

QPointF Camera::toView(const Vec3& point) const {
    return transform().map(QPointF(point.x, point.y));
}

Vec3 Camera::toLevel(const QPointF& point) const {
    const auto level = (point - toView(Vec3())) / zoom;
    return {level.x(), level.y(), 0};
}

void Camera::zoomBy(int steps, const QPointF& anchor) {
    const auto before = toLevel(anchor);
    zoom = zooms[std::clamp<int>(indexOf(zoom) + steps, 0, zooms.size() - 1)];
    centre += Vec2(before - toLevel(anchor));
}

void Camera::frame(const Bounds& bounds, double closest) {
    const auto extent = bounds.size();
    centre = bounds.centre();
    zoom = zooms[indexOf(std::min(
        {size.width() / std::max(extent.x, 1.0), size.height() / std::max(extent.y, 1.0), closest}))];
}

void Camera::keepInside(const Bounds& bounds) {
    const Vec2 half = Vec2(size.width(), size.height()) / (2 * zoom);
    for (int axis = 0; axis < 2; ++axis) {
        const double low = bounds.low[axis] + half[axis];
        const double high = bounds.high[axis] - half[axis];
        centre[axis] = low > high ? bounds.centre()[axis] : std::clamp(centre[axis], low, high);
    }
}

} // namespace diorama::editor
