// The game's arithmetic: 16.16 numbers, and angles whose full turn is 2^32.
#pragma once

#include <array>
#include <cstdint>
#include <limits>

namespace diorama::srb2 {

using Fixed = std::int32_t;
using Angle = std::uint32_t;

constexpr Fixed fracUnit = 1 << 16;
constexpr Fixed fixedMin = std::numeric_limits<Fixed>::min();
constexpr Fixed fixedMax = std::numeric_limits<Fixed>::max();
constexpr Angle angle45 = 0x2000'0000;
constexpr Angle angle90 = 2 * angle45;
constexpr Angle angle180 = 4 * angle45;
constexpr Angle angle270 = 6 * angle45;
/// The game's `ANG1`, `ANG2` and `ANG10`, each rounded by itself.
constexpr Angle angle1 = 0x00B6'0B61;
constexpr Angle angle2 = 0x016C'16C1;
constexpr Angle angle10 = 0x071C'71C7;
constexpr int ticRate = 35;

constexpr Fixed wrapped(std::int64_t value) {
    return static_cast<Fixed>(value);
}
/// From whole map units. It wraps as the game does.
constexpr Fixed toFixed(std::int64_t units) {
    return static_cast<Fixed>(static_cast<std::uint64_t>(units) << 16);
}
constexpr double toUnits(Fixed value) {
    return value / 65536.0;
}
constexpr double toDegrees(Angle angle) {
    return angle * (360.0 / 4294967296.0);
}
/// The lowest number is its own magnitude, as on the game's processors.
constexpr Fixed magnitude(Fixed value) {
    return value < 0 ? static_cast<Fixed>(0u - static_cast<std::uint32_t>(value)) : value;
}
constexpr Fixed fixedMul(Fixed a, Fixed b) {
    return static_cast<Fixed>(std::int64_t{a} * b >> 16);
}
/// Saturates, also when `b` is 0.
constexpr Fixed fixedDiv(Fixed a, Fixed b) {
    if (static_cast<std::uint32_t>(magnitude(a)) >> 14 >= static_cast<std::uint32_t>(magnitude(b)))
        return (a ^ b) < 0 ? fixedMin : fixedMax;
    return static_cast<Fixed>(std::int64_t{a} * fracUnit / b);
}
/// Whole-number division that gives 0 where the game would crash.
constexpr std::int32_t quotient(std::int32_t a, std::int32_t b) {
    return b == 0 ? 0 : static_cast<std::int32_t>(std::int64_t{a} / b);
}
/// The larger offset plus half the smaller.
constexpr Fixed roughDistance(Fixed dx, Fixed dy) {
    const std::int64_t a = magnitude(dx);
    const std::int64_t b = magnitude(dy);
    return static_cast<Fixed>(a + b - ((a < b ? a : b) >> 1));
}
constexpr Fixed roughDistance(Fixed dx, Fixed dy, Fixed dz) {
    return roughDistance(roughDistance(dx, dy), dz);
}

Fixed fixedSqrt(Fixed value);
/// Through a square root.
Fixed hypotenuse(Fixed dx, Fixed dy);
/// Through the tables, so 3 and 4 give 4.997.
Fixed tableDistance(Fixed dx, Fixed dy);

extern const std::array<Fixed, 8192> sines;
inline Fixed sine(Angle angle) {
    return sines[angle >> 19];
}
inline Fixed cosine(Angle angle) {
    return sine(angle + angle90);
}
/// The parts of a length along an angle.
inline Fixed alongX(Angle angle, Fixed length) {
    return fixedMul(length, cosine(angle));
}
inline Fixed alongY(Angle angle, Fixed length) {
    return fixedMul(length, sine(angle));
}
/// The angle of a slope, up to 45 degrees.
Angle shallowAngle(std::uint32_t rise, std::uint32_t run);
/// How far two directions are apart, the short way round.
constexpr Angle angleBetween(Angle a, Angle b) {
    return a - b > angle180 ? b - a : a - b;
}
/// `step` of the 8192 in a turn that the sine table has.
constexpr Angle fineAngle(std::int32_t step) {
    return static_cast<Angle>(step) << 19;
}
/// The direction of an offset; 0 for none.
Angle angleOf(Fixed dx, Fixed dy);
/// From 16.16 degrees, by repeated halving: not the same as a multiplication.
/// The degrees are first divided by `divisor`, unless that is 0.
Angle fixedAngle(Fixed degrees, Fixed divisor = 0);
inline Angle degreesToAngle(std::int32_t degrees) {
    return fixedAngle(toFixed(degrees));
}
/// To 16.16 degrees.
Fixed angleToFixed(Angle angle);

struct Point {
    Fixed x = 0;
    Fixed y = 0;
    Fixed z = 0;

    Point operator+(const Point& other) const {
        return {wrapped(std::int64_t{x} + other.x), wrapped(std::int64_t{y} + other.y),
                wrapped(std::int64_t{z} + other.z)};
    }
    Point operator-(const Point& other) const {
        return {wrapped(std::int64_t{x} - other.x), wrapped(std::int64_t{y} - other.y),
                wrapped(std::int64_t{z} - other.z)};
    }
    bool operator==(const Point&) const = default;
};

/// A level offset.
inline Point along(Angle angle, Fixed length) {
    return {alongX(angle, length), alongY(angle, length), 0};
}
inline Fixed roughDistance(const Point& offset) {
    return roughDistance(offset.x, offset.y, offset.z);
}
/// A point of a circle that stands on the x axis, tipped about x by `pitch` and then turned about z by `yaw`.
Point circlePoint(Angle around, Fixed radius, Angle pitch, Angle yaw);

} // namespace diorama::srb2
