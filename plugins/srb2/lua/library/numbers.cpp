#include "plugins/srb2/lua/arithmetic.h"
#include "plugins/srb2/lua/library/standard.h"
#include "plugins/srb2/runtime/fixed.h"

#include <algorithm>
#include <numbers>

namespace diorama::srb2::lua {
namespace {

constexpr Fixed fraction = fracUnit - 1;

Angle angleIn(const Call& call, int index) {
    return static_cast<Angle>(call.number(index));
}

Fixed roundedUp(Fixed value) {
    return value > fixedMax - fraction ? fixedMax : (value + fraction) & ~fraction;
}

Value divide(Call& call) {
    const auto dividend = call.number(0);
    if (call.number(1) == 0)
        call.refuse(1, "other than 0");
    return number(fixedDiv(dividend, call.number(1)));
}

Value remainder(Call& call) {
    if (call.number(1) == 0)
        call.refuse(1, "other than 0");
    return number(calculate(Operator::Remainder, call.number(0), call.number(1)));
}

Value root(Call& call) {
    if (call.number(0) < 0)
        call.refuse(0, "0 or more");
    return number(fixedSqrt(call.number(0)));
}

/// It may be handed an object first, which it ignores.
template <Fixed (*Part)(Angle, Fixed)>
Value thrustPart(Call& call) {
    const int first = call[0].isNil() || typeNameOf(call[0]) == "userdata";
    return number(Part(angleIn(call, first), call.number(first + 1)));
}

Angle arcCosine(Fixed value) {
    return value < -fracUnit || value >= fracUnit
               ? 0
               : static_cast<Angle>(std::acos(toUnits(value)) / std::numbers::pi * angle180);
}

Value tangent(Call& call) {
    const auto step = (angleIn(call, 0) + angle90) >> 19 & 4095;
    return number(step == 0 ? fixedMin
                            : cutToNumber(std::tan((step - 2048.0) * std::numbers::pi / 4096) * fracUnit));
}

constexpr Native functions[] = {
    {"abs(number)", "Without its sign.", [](Call& call) { return number(magnitude(call.number(0))); }},
    {"min(a, b)", "The lower of two.",
     [](Call& call) { return number(std::min(call.number(0), call.number(1))); }},
    {"max(a, b)", "The higher of two.",
     [](Call& call) { return number(std::max(call.number(0), call.number(1))); }},
    {"FixedMul(a, b)", "The product of two fixed-point numbers.",
     [](Call& call) { return number(fixedMul(call.number(0), call.number(1))); }},
    {"FixedDiv(a, b)", "Their quotient. Dividing by 0 is an error.", divide},
    {"FixedRem(a, b)", "The same as a % b.", remainder},
    {"FixedInt(a)", "Whole units, rounded down.", [](Call& call) { return number(call.number(0) >> 16); }},
    {"FixedSqrt(a)", "Its square root.", root},
    {"FixedFloor(a)", "Rounded down to whole units.",
     [](Call& call) { return number(call.number(0) & ~fraction); }},
    {"FixedCeil(a)", "Rounded up to whole units.",
     [](Call& call) { return number(roundedUp(call.number(0))); }},
    {"FixedTrunc(a)", "Rounded toward 0.",
     [](Call& call) { return number(call.number(0) / fracUnit * fracUnit); }},
    {"FixedRound(a)", "Any fraction is rounded away from 0.",
     [](Call& call) {
         return number(call.number(0) > 0 ? roundedUp(call.number(0)) : call.number(0) & ~fraction);
     }},
    {"FixedHypot(dx, dy)", "The length of an offset, from the game's tables.",
     [](Call& call) { return number(tableDistance(call.number(0), call.number(1))); }},
    {"sin(angle)", "In fixed point.", [](Call& call) { return number(sine(angleIn(call, 0))); }},
    {"cos(angle)", "In fixed point.", [](Call& call) { return number(cosine(angleIn(call, 0))); }},
    {"tan(angle)", "In fixed point; close to the game's table.", tangent},
    {"acos(a)", "The angle of this cosine; close to the game's table.",
     [](Call& call) { return number(arcCosine(call.number(0))); }},
    {"asin(a)", "The angle of this sine; close to the game's table.",
     [](Call& call) { return number(angle90 - arcCosine(call.number(0))); }},
    {"FixedAngle(degrees)", "An angle, from fixed-point degrees.",
     [](Call& call) { return number(fixedAngle(call.number(0))); }},
    {"AngleFixed(angle)", "Fixed-point degrees, from 0 to 360.",
     [](Call& call) { return number(angleToFixed(angleIn(call, 0))); }},
    {"InvAngle(angle)", "The same turn the other way.",
     [](Call& call) { return number(0 - angleIn(call, 0)); }},
    {"R_PointToAngle2(x1, y1, x2, y2)", "The direction from one point to another.",
     [](Call& call) {
         return number(angleOf(call.number(2) - call.number(0), call.number(3) - call.number(1)));
     }},
    {"R_PointToDist2(x1, y1, x2, y2)", "The distance between two points, from the game's tables.",
     [](Call& call) {
         return number(tableDistance(call.number(2) - call.number(0), call.number(3) - call.number(1)));
     }},
    {"P_AproxDistance(dx, dy)", "The larger offset plus half the smaller.",
     [](Call& call) { return number(roughDistance(call.number(0), call.number(1))); }},
    {"P_ReturnThrustX(mo, angle, speed)", "The part of this speed along x. The object may be left out.",
     thrustPart<alongX>},
    {"P_ReturnThrustY(mo, angle, speed)", "The part of this speed along y. The object may be left out.",
     thrustPart<alongY>},
};

} // namespace

std::span<const Native> numberFunctions() {
    return functions;
}

} // namespace diorama::srb2::lua
