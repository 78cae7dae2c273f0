#pragma once

#include "core/geometry/ray.h"
#include "core/geometry/rotation.h"

#include <QRectF>
#include <QTransform>

#include <glm/mat4x4.hpp>

namespace diorama::editor {

enum class Projection : std::uint8_t {
    Flat, ///< a level in two dimensions, with y downward
    Orthographic,
    Perspective,
};

/// Looks at `centre`, and never rolls. Its results are in the widget's pixels.
struct Camera {
    Projection projection = Projection::Flat;
    Vec3 centre{};
    /// Pixels for each unit, at the centre.
    double zoom = 1;
    /// Where the eye is from the centre, in degrees: round the vertical axis, and above the horizon.
    double yaw = 0;
    double pitch = 0;
    int verticalAxis = 1;
    QSizeF size;
    /// Turns all of the above, to follow a player whose up is not the level's.
    Matrix3 tilt{1};

    bool isFlat() const { return projection == Projection::Flat; }
    /// Straight down and without perspective, like a map.
    bool isPlan() const { return projection == Projection::Orthographic && pitch == 90; }
    Vec3 forward() const;
    Vec3 right() const;
    Vec3 up() const;
    /// From the centre to the eye.
    double distance() const;
    Vec3 eye() const { return centre - forward() * distance(); }

    /// 0 for a point behind the eye.
    double zoomAt(const Vec3& point) const;
    /// Far outside the view for a point behind the eye.
    QPointF toView(const Vec3& point) const;
    QRectF toView(const Bounds& bounds) const;
    Ray rayAt(const QPointF& point) const;
    /// In the plane of the centre.
    Vec3 toLevel(const QPointF& point) const;
    glm::mat4 clipMatrix() const;

    void setDistance(double distance);
    void lookFrom(const Vec3& eye, const Vec3& target, const std::optional<Vec3>& up = std::nullopt);
    /// Turns about `pivot`, which stays where it is in the view.
    void turn(double yawBy, double pitchBy, const Vec3& pivot);
    void frame(const Bounds& bounds, double closest);

    // For a flat level.
    Bounds visible() const { return {toLevel({}), toLevel({size.width(), size.height()})}; }
    QTransform transform() const;
    /// In whole factors, so that pixel art stays even. What is under `anchor` stays there.
    void zoomBy(int steps, const QPointF& anchor);
    /// Moves as little as it takes to show nothing outside `bounds`, or centres them if they are smaller.
    void keepInside(const Bounds& bounds);
};

} // namespace diorama::editor
