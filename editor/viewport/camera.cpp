#include "editor/viewport/camera.h"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include <algorithm>
#include <cmath>

namespace diorama::editor {
namespace {

constexpr std::array zooms{1.0 / 32, 1.0 / 16, 1.0 / 8, 1.0 / 4, 1.0 / 3, 1.0 / 2, 1.0,  2.0, 3.0,
                           4.0,      5.0,      6.0,     8.0,     12.0,    16.0,    24.0, 32.0};
constexpr double fieldOfView = glm::radians(50.0);
/// How far an orthographic view sees before and behind its centre.
constexpr double orthographicDepth = 100'000;
constexpr QPointF nowhere(-1e6, -1e6);

/// Of the largest zoom that is no larger, or of the smallest.
int indexOf(double zoom) {
    return std::max(static_cast<int>(std::ranges::upper_bound(zooms, zoom) - zooms.begin()) - 1, 0);
}

/// From the eye to the view, in pixels.
double focalLength(const QSizeF& size) {
    return std::max(size.height(), 1.0) / (2 * std::tan(fieldOfView / 2));
}

Matrix3 turnBetween(const Vec3& from, const Vec3& to) {
    const auto axis = glm::cross(from, to);
    const double degrees = glm::degrees(std::atan2(glm::length(axis), glm::dot(from, to)));
    // Between opposites, any axis at right angles will do.
    return turnAbout(glm::length(axis) > 1e-9 ? glm::normalize(axis) : Vec3(from.y, from.z, from.x), degrees);
}

Vec3 heading(double yaw, int verticalAxis) {
    return unitAxis((verticalAxis + 1) % 3) * std::cos(glm::radians(yaw)) +
           unitAxis((verticalAxis + 2) % 3) * std::sin(glm::radians(yaw));
}

} // namespace

Vec3 Camera::forward() const {
    const double rise = glm::radians(pitch);
    return isFlat() ? unitAxis(2)
                    : tilt * -(heading(yaw, verticalAxis) * std::cos(rise) +
                               unitAxis(verticalAxis) * std::sin(rise));
}

Vec3 Camera::right() const {
    return isFlat() ? unitAxis(0) : tilt * heading(yaw + 90, verticalAxis);
}

Vec3 Camera::up() const {
    return glm::cross(right(), forward());
}

double Camera::distance() const {
    return focalLength(size) / zoom;
}

void Camera::setDistance(double distance) {
    zoom = focalLength(size) / std::clamp(distance, 1.0, 1e6);
}

double Camera::zoomAt(const Vec3& point) const {
    if (projection != Projection::Perspective)
        return zoom;
    const double depth = distance() + glm::dot(point - centre, forward());
    return depth < 1 ? 0 : focalLength(size) / depth;
}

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
    if (isFlat())
        return transform().map(QPointF(point.x, point.y));
    const double scale = zoomAt(point);
    const QPointF offset(glm::dot(point - centre, right()), -glm::dot(point - centre, up()));
    return scale == 0 ? nowhere : QRectF({}, size).center() + offset * scale;
}

QRectF Camera::toView(const Bounds& bounds) const {
    if (isFlat())
        return {toView(bounds.low), toView(bounds.high)};
    // Across, down and into the view. The basis is dear, so the corners share it.
    const Matrix3 basis(right(), -up(), forward());
    const double focus = focalLength(size);
    Vec2 low(INFINITY), high(-INFINITY);
    for (int corner = 0; corner < 8; ++corner) {
        const auto seen =
            (bounds.low + bounds.size() * Vec3(corner & 1, corner >> 1 & 1, corner >> 2) - centre) * basis;
        const double depth = focus / zoom + seen.z;
        if (projection == Projection::Perspective && depth < 1)
            return {nowhere, QSizeF()};
        const auto offset = Vec2(seen) * (projection == Projection::Perspective ? focus / depth : zoom);
        low = glm::min(low, offset);
        high = glm::max(high, offset);
    }
    return QRectF(QPointF(low.x, low.y), QPointF(high.x, high.y)).translated(QRectF({}, size).center());
}

Vec3 Camera::toLevel(const QPointF& point) const {
    const auto anchor = isFlat() ? Vec3() : centre;
    const auto offset = (point - toView(anchor)) / zoom;
    return anchor + right() * offset.x() - up() * offset.y();
}

Ray Camera::rayAt(const QPointF& point) const {
    if (projection == Projection::Perspective)
        return {eye(), glm::normalize(toLevel(point) - eye())};
    return {toLevel(point) - forward() * orthographicDepth, forward()};
}

glm::mat4 Camera::clipMatrix() const {
    const auto half = size / (2 * zoom);
    if (projection == Projection::Perspective)
        return glm::perspective(fieldOfView, half.width() / half.height(),
                                std::clamp(distance() / 50, 2.0, 200.0), 2e6) *
               glm::lookAt(eye(), centre, up());
    return glm::ortho(-half.width(), half.width(), -half.height(), half.height(), -orthographicDepth,
                      orthographicDepth) *
           glm::lookAt(centre, centre + forward(), up());
}

void Camera::lookFrom(const Vec3& eye, const Vec3& target, const std::optional<Vec3>& up) {
    tilt = up ? turnBetween(unitAxis(verticalAxis), glm::normalize(*up)) : Matrix3(1);
    const auto arm = (eye - target) * tilt;
    const double along = arm[(verticalAxis + 1) % 3];
    const double across = arm[(verticalAxis + 2) % 3];
    projection = Projection::Perspective;
    centre = target;
    yaw = glm::degrees(std::atan2(across, along));
    pitch = glm::degrees(std::atan2(arm[verticalAxis], std::hypot(along, across)));
    setDistance(glm::length(arm));
}

void Camera::turn(double yawBy, double pitchBy, const Vec3& pivot) {
    const auto basis = [this] { return Matrix3(right(), up(), forward()); };
    const auto seen = (centre - pivot) * basis();
    yaw = std::remainder(yaw + yawBy, 360);
    pitch = std::clamp(pitch + pitchBy, -90.0, 90.0);
    centre = pivot + basis() * seen;
}

void Camera::zoomBy(int steps, const QPointF& anchor) {
    const auto before = toLevel(anchor);
    zoom = zooms[std::clamp<int>(indexOf(zoom) + steps, 0, zooms.size() - 1)];
    centre += before - toLevel(anchor);
}

void Camera::frame(const Bounds& bounds, double closest) {
    const auto extent = isFlat() ? bounds.size() : Vec3(glm::length(bounds.size()));
    const double fit =
        std::min({size.width() / std::max(extent.x, 1.0), size.height() / std::max(extent.y, 1.0), closest});
    centre = bounds.centre();
    zoom = isFlat() ? zooms[indexOf(fit)] : fit;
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
