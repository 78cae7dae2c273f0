#include "core/geometry/rotation.h"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>

namespace diorama {
namespace {

Vec3 wrapped(const Vec3& angles) {
    return {std::remainder(angles.x, 360), std::remainder(angles.y, 360), std::remainder(angles.z, 360)};
}

} // namespace

Vec3 unitAxis(int axis) {
    Vec3 unit{};
    unit[axis] = 1;
    return unit;
}

Matrix3 turnAbout(const Vec3& axis, double degrees) {
    const double cosine = std::cos(glm::radians(degrees));
    const double sine = std::sin(glm::radians(degrees));
    Matrix3 turn;
    for (int column = 0; column < 3; ++column)
        turn[column] = unitAxis(column) * cosine + glm::cross(axis, unitAxis(column)) * sine +
                       axis * axis[column] * (1 - cosine);
    return turn;
}

Matrix3 rotationOf(const Vec3& angles, const RotationOrder& order) {
    Matrix3 rotation(1);
    for (const int axis : order)
        if (angles[axis] != 0)
            rotation = turnAbout(unitAxis(axis), angles[axis]) * rotation;
    return rotation;
}

Vec3 anglesOf(const Matrix3& rotation, const RotationOrder& order, const Vec3& former) {
    const auto [first, second, last] = order;
    const double parity = (first + 1) % 3 == second ? 1 : -1;
    Vec3 angles{};
    const double sine = std::clamp(-parity * rotation[first][last], -1.0, 1.0);
    angles[second] = glm::degrees(std::asin(sine));
    // With the middle angle at 90 degrees, the other two turn about one line; the first then stays.
    angles[first] = std::abs(sine) > 1 - 1e-9
                        ? former[first]
                        : glm::degrees(std::atan2(parity * rotation[second][last], rotation[last][last]));
    const auto remaining = rotation * (turnAbout(unitAxis(first), -angles[first]) * unitAxis(second));
    angles[last] = glm::degrees(std::atan2(-parity * remaining[first], remaining[second]));

    auto other = angles + 180.0;
    other[second] = 180 - angles[second];
    return wrapped(glm::length(wrapped(other - former)) < glm::length(wrapped(angles - former)) ? other
                                                                                                : angles);
}

Vec3 gimbalAxis(const Vec3& angles, const RotationOrder& order, int axis) {
    auto later = angles;
    for (const auto* earlier = order.begin(); *earlier != axis; ++earlier)
        later[*earlier] = 0;
    return rotationOf(later, order) * unitAxis(axis);
}

} // namespace diorama
