// The game's arithmetic is in floats, and its sines come from a table.
#pragma once

#include "core/geometry/vector.h"

#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>

#include <array>

namespace diorama::galaxy {

using Vec3f = glm::vec3;
using Turn = glm::mat3;

/// The game's `Mtx`: three rows, whose columns are the axes and the position.
struct Transform {
    std::array<std::array<float, 4>, 3> rows{};

    static Transform of(const Turn& turn, const Vec3f& position);
    Vec3f column(std::size_t at) const { return {rows[0][at], rows[1][at], rows[2][at]}; }
    Turn turn() const { return {column(0), column(1), column(2)}; }
    Vec3f position() const { return column(3); }
    Vec3f apply(const Vec3f& point) const { return turn() * point + position(); }
    Vec3f undo(const Vec3f& point) const;
    bool operator==(const Transform&) const = default;
};

float sinDegree(float degrees);
float cosDegree(float degrees);
/// Rz Ry Rx.
Turn turnOf(const Vec3f& degrees);
/// The same, by way of 16-bit angles, which round otherwise.
Turn turnOfShortAngles(const Vec3f& degrees);

bool isNearZero(const Vec3f& v);
bool isFinite(const Vec3f& v);
Vec3f unitOrZero(const Vec3f& v);
Vec3f nearestOnSegment(const Vec3f& point, const Vec3f& from, const Vec3f& to);
inline float squared(const Vec3f& v) {
    return glm::dot(v, v);
}

} // namespace diorama::galaxy
