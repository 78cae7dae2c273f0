#include "plugins/srb2/runtime/fixed.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace diorama::srb2 {
namespace {

constexpr int sineSteps = 8192;
constexpr std::uint32_t slopeSteps = 2048;

// The game's table holds single-precision turns, and was made with this slightly wrong pi.
const auto arcTangents = [] {
    constexpr double gamePi = 3.141592657;
    std::array<Angle, slopeSteps + 1> table{};
    for (std::size_t step = 0; step < table.size(); ++step) {
        const auto turns = static_cast<float>(std::atan(double(step) / slopeSteps) / 2 / gamePi);
        table[step] = static_cast<Angle>(double{turns} * 4294967296.0);
    }
    return table;
}();

} // namespace

const std::array<Fixed, sineSteps> sines = [] {
    std::array<Fixed, sineSteps> table{};
    for (std::size_t step = 0; step < table.size(); ++step)
        table[step] =
            static_cast<Fixed>(std::sin(double(step) * 2 * std::numbers::pi / sineSteps) * fracUnit);
    return table;
}();

Fixed fixedSqrt(Fixed value) {
    const auto square = std::uint64_t{static_cast<std::uint32_t>(value)} << 16;
    return static_cast<Fixed>(std::sqrt(static_cast<double>(square)));
}

Fixed hypotenuse(Fixed dx, Fixed dy) {
    if (magnitude(dy) > magnitude(dx))
        std::swap(dx, dy);
    const auto slope = fixedDiv(dy, dx);
    return fixedMul(magnitude(dx), fixedSqrt(fracUnit + fixedMul(slope, slope)));
}

Fixed tableDistance(Fixed dx, Fixed dy) {
    const auto longer = std::max(magnitude(dx), magnitude(dy));
    const auto shorter = std::min(magnitude(dx), magnitude(dy));
    if (shorter == 0)
        return longer;
    const auto slope = static_cast<std::uint32_t>(fixedDiv(shorter, longer)) >> 5;
    return fixedDiv(longer, cosine(arcTangents[std::min(slope, slopeSteps)]));
}

// The rise overflows above 8192 units, as in the game.
Angle shallowAngle(std::uint32_t rise, std::uint32_t run) {
    return arcTangents[run < 512 ? slopeSteps : std::min((rise << 3) / (run >> 8), slopeSteps)];
}

Angle angleOf(Fixed dx, Fixed dy) {
    if (dx == 0 && dy == 0)
        return 0;
    const auto across = static_cast<std::uint32_t>(magnitude(dx));
    const auto up = static_cast<std::uint32_t>(magnitude(dy));
    const auto inQuadrant = across > up ? shallowAngle(up, across) : angle90 - shallowAngle(across, up);
    const auto inHalf = dx < 0 ? angle180 - inQuadrant : inQuadrant;
    return dy < 0 ? 0 - inHalf : inHalf;
}

Angle fixedAngle(Fixed degrees, Fixed divisor) {
    const auto halfTurn = divisor == 0 ? 180 * fracUnit : fixedMul(180 * fracUnit, divisor);
    if (degrees == 0 || degrees == fixedMin || halfTurn <= 0)
        return 0;
    Angle total = 0;
    auto left = magnitude(degrees);
    Angle turn = angle180;
    for (Fixed part = halfTurn; left != 0; part /= 2, turn /= 2) {
        total += turn * static_cast<Angle>(left / part);
        left %= part;
    }
    if (total != 0)
        return degrees < 0 ? 0 - total : total;
    // Whole turns do not quite come to 0: each leaves 128, and past eight turns the sign changes.
    const auto residue = static_cast<Angle>(fixedMul(fracUnit / 512, fixedDiv(degrees, halfTurn * 2)));
    return residue > fracUnit / 64 ? 0 - residue : residue;
}

Fixed angleToFixed(Angle angle) {
    Fixed total = 0;
    for (int bit = 0; bit < 32; ++bit)
        if (angle & (angle180 >> bit))
            total += (180 * fracUnit) >> bit;
    return total;
}

Point circlePoint(Angle around, Fixed radius, Angle pitch, Angle yaw) {
    const auto x = alongX(around, radius);
    const auto up = alongY(around, radius);
    const auto y = fixedMul(up, -sine(pitch));
    return {alongX(yaw, x) + fixedMul(y, -sine(yaw)), alongY(yaw, x) + alongX(yaw, y), alongX(pitch, up)};
}

} // namespace diorama::srb2
