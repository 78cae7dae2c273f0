// The game's own arithmetic. A yaw is in degrees: 0 is -z, and 90 is +x.
#pragma once

#include "core/geometry/vector.h"
#include "plugins/papermario/runtime/structs.h"

namespace diorama::papermario {

/// As a cast does, but defined for every value.
std::int32_t truncate(double value);
/// Halves go away from zero.
std::int32_t roundToInteger(float value);

float toRadians(float degrees);
float sinRadians(float angle);
float cosRadians(float angle);
float sinDegrees(float angle);
float cosDegrees(float angle);
/// Into [0, 360).
float wrapAngle(float angle);
/// The short way round.
float angleBetween(float from, float to);

/// These three ignore y.
float yawTowards(const Vec3f& from, const Vec3f& to);
float levelDistance(const Vec3f& from, const Vec3f& to);
void advance(Vec3f& point, float distance, float yaw);
float distanceBetween(const Vec3f& from, const Vec3f& to);

/// `update_lerp`.
float ease(std::int32_t easing, float from, float to, std::int32_t elapsed, std::int32_t duration);

inline Vec3f toFloats(const Vec3i& point) {
    return {static_cast<float>(point.x), static_cast<float>(point.y), static_cast<float>(point.z)};
}

/// Between the game's vectors and the editor's.
Vec3 widened(const auto& point) {
    return {point.x, point.y, point.z};
}
inline Vec3f narrowed(const Vec3& point) {
    return {static_cast<float>(point.x), static_cast<float>(point.y), static_cast<float>(point.z)};
}

} // namespace diorama::papermario
