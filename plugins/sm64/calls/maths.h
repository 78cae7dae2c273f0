// The game's arithmetic. Every expression keeps the game's order of operations, since each one rounds.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>

namespace diorama::sm64 {

/// A turn is 0x10000.
using Angle = std::int16_t;
using Vec3f = std::array<float, 3>;
using Vec3s = std::array<std::int16_t, 3>;
using Vec3i = std::array<std::int32_t, 3>;
/// Rows 0 to 2 are the axes and row 3 is the position.
using Mat4 = std::array<std::array<float, 4>, 4>;

constexpr Mat4 identityMatrix{{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}};

/// C's cast, made safe: what does not fit gives the lowest number.
inline std::int32_t truncated(double value) {
    return std::abs(value) < 2147483648.0 ? static_cast<std::int32_t>(value) : INT32_MIN;
}
inline std::int16_t truncated16(double value) {
    return static_cast<std::int16_t>(truncated(value));
}
constexpr Angle narrowed(std::int64_t value) {
    return static_cast<Angle>(value);
}
constexpr std::int32_t wrapped(std::int64_t value) {
    return static_cast<std::int32_t>(value);
}
constexpr Vec3s narrowed(const Vec3i& angles) {
    return {narrowed(angles[0]), narrowed(angles[1]), narrowed(angles[2])};
}

inline Vec3f toFloats(const Vec3s& v) {
    return {static_cast<float>(v[0]), static_cast<float>(v[1]), static_cast<float>(v[2])};
}

float sins(std::int32_t angle);
float coss(std::int32_t angle);
/// The yaw of a vector.
Angle atan2s(float z, float x);

inline Vec3f difference(const Vec3f& to, const Vec3f& from) {
    return {to[0] - from[0], to[1] - from[1], to[2] - from[2]};
}
inline Vec3f sum(const Vec3f& a, const Vec3f& b) {
    return {a[0] + b[0], a[1] + b[1], a[2] + b[2]};
}
inline float dot(const Vec3f& a, const Vec3f& b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}
inline float length(const Vec3f& v) {
    return std::sqrt(dot(v, v));
}
inline float lateralLength(const Vec3f& v) {
    return std::sqrt(v[0] * v[0] + v[2] * v[2]);
}
inline Angle yawOf(const Vec3f& v) {
    return atan2s(v[2], v[0]);
}
Vec3f cross(const Vec3f& a, const Vec3f& b);
Vec3f normalised(const Vec3f& v);

/// Never negative: half a turn counts as 0x7FFF.
Angle angleBetween(std::int32_t a, std::int32_t b);
/// One step of at most `step`, the short way round.
Angle turnToward(std::int32_t from, Angle goal, Angle step);

/// Rotates about Z, then X, then Y.
Mat4 rotationAndTranslation(const Vec3s& angles, const Vec3f& position);
/// Stands on a slope, facing as near to `yaw` as it can.
Mat4 alignedWithNormal(const Vec3f& normal, const Vec3f& position, Angle yaw);
Mat4 scaled(Mat4 matrix, const Vec3f& scale);
/// `first`, then `second`.
Mat4 product(const Mat4& first, const Mat4& second);
Vec3f rotated(const Mat4& matrix, const Vec3f& v);
Vec3f rotatedBack(const Mat4& matrix, const Vec3f& v);
Vec3f transformed(const Mat4& matrix, const Vec3f& point);

struct Random {
    std::uint16_t seed = 0;

    std::uint16_t next();
    float nextFloat() { return static_cast<float>(next()) / 65536.0F; }
    std::int32_t nextSign() { return next() >= 0x7FFF ? 1 : -1; }
    float within(float least, float spread) { return nextFloat() * spread + least; }
    std::int16_t linearOffset(std::int16_t base, std::int16_t spread) {
        return narrowed(base + truncated16(spread * nextFloat()));
    }
    float aroundZero(float diameter) { return nextFloat() * diameter - diameter / 2; }
};

} // namespace diorama::sm64
