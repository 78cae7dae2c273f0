#pragma once

#include "plugins/galaxy/geometry/maths.h"

#include <optional>
#include <string_view>
#include <vector>

namespace diorama::galaxy {

enum class GravityShape : std::uint8_t {
    Point,
    Plane,
    PlaneInBox,
    PlaneInCylinder,
    Cube,
    Disk,
    Ring,
    Segment,
    Cone,
    Wire
};

/// By the name of its placement.
std::optional<GravityShape> gravityShapeNamed(std::string_view name);

struct GravityField {
    /// A scale of 1 makes a radius, or half a side, this long.
    static constexpr float unit = 500;

    GravityShape shape = GravityShape::Point;
    Vec3f position{};
    Turn turn{1};
    Vec3f scale{1};
    std::array<int, 3> arguments{-1, -1, -1};
    /// Negative for no limit.
    float range = -1;
    float distant = 0;
    int priority = 0;
    bool isInverse = false;
    /// A wire's points.
    std::vector<Vec3f> wire;

    /// Its direction times its weight. Empty where it does not reach.
    std::optional<Vec3f> pullAt(const Vec3f& point) const;
};

} // namespace diorama::galaxy
