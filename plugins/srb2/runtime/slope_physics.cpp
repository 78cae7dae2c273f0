#include "plugins/srb2/runtime/slope_physics.h"

#include "plugins/srb2/runtime/physics.h"

#include <utility>

namespace diorama::srb2 {
namespace {

constexpr Angle angle15 = 0x0AAA'AAAB, angle30 = 0x1555'5555;

/// About the slope's level line. The order of the products is the game's, since each one rounds.
Point tipped(const Slope& slope, const Point& move, Angle pitch) {
    const auto axisX = -slope.uphill.y;
    const auto axisY = slope.uphill.x;
    const auto sharedX = fixedMul(axisX, move.x);
    const auto sharedY = fixedMul(axisY, move.y);
    const auto squareX = fixedMul(axisX, axisX);
    const auto squareY = fixedMul(axisY, axisY);
    const Point onAxis{fixedMul(axisX, sharedX + sharedY), fixedMul(axisY, sharedX + sharedY)};
    const Point offAxis{fixedMul(move.x, squareY) - fixedMul(axisX, sharedY),
                        fixedMul(move.y, squareX) - fixedMul(axisY, sharedX),
                        fixedMul(move.z, squareX + squareY)};
    const Point across{fixedMul(axisY, move.z), -fixedMul(axisX, move.z),
                       fixedMul(axisX, move.y) - fixedMul(axisY, move.x)};
    const auto times = [](const Point& vector, Fixed factor) {
        return Point{fixedMul(vector.x, factor), fixedMul(vector.y, factor), fixedMul(vector.z, factor)};
    };
    return onAxis + times(offAxis, cosine(pitch)) + times(across, sine(pitch));
}

const Slope* slopeOf(const Game& game, std::int32_t index) {
    return game.ground.relief().slope(index);
}

/// How steeply it climbs, going the way that the object is.
Angle climbOf(const Slope* slope, const Mobj& object) {
    return slope ? static_cast<Angle>(alongX(angleOf(object.mom.x, object.mom.y) - slope->direction,
                                             static_cast<Fixed>(slope->pitch)))
                 : 0;
}

/// The upward speed that running into a wall at the top of this slope would give.
Fixed speedUpWall(const Slope& slope, const Point& mom) {
    if (!slope.hasPhysics || angleBetween(slope.pitch, 0) < angle45)
        return 0;
    const auto steeper = slope.pitch + angle15;
    const auto pitch = steeper > angle90 && steeper < angle180 ? angle90 : steeper;
    return tipped(slope, {mom.x, mom.y, mom.z / 2 * 3}, pitch).z / 3 * 2;
}

} // namespace

Point ontoSlope(const Slope& slope, const Point& move) {
    return slope.hasPhysics ? tipped(slope, move, slope.pitch) : move;
}

Point offSlope(const Slope& slope, const Point& move) {
    return slope.hasPhysics ? tipped(slope, move, 0 - slope.pitch) : move;
}

void leaveSlope(const Game& game, Mobj& object) {
    const auto* slope = slopeOf(game, std::exchange(object.slope, none));
    if (!slope || !slope->turnsMomentum())
        return;
    object.mom = ontoSlope(*slope, {object.mom.x, object.mom.y, 2 * object.mom.z});
    object.mom.z /= 2;
}

void landOnSlope(const Game& game, Mobj& object, std::int32_t index) {
    const auto* slope = slopeOf(game, index);
    if (!slope)
        return;
    const auto mom = slope->turnsMomentum() ? offSlope(*slope, {object.mom.x, object.mom.y, 2 * object.mom.z})
                                            : object.mom;
    if (mom.z * object.up() < 0) {
        object.mom = {mom.x, mom.y, -object.up()};
        object.slope = index;
    }
}

void rollDownhill(const Game& game, Mobj& object, Fixed gravity) {
    const auto* slope = slopeOf(game, object.slope);
    if (!slope || !slope->hasPhysics || object.has(mf::noClipHeight | mf::noGravity))
        return;
    const bool rolls = object.isPlayer && game.world.player.spinning;
    const auto steepestToHold = !object.isMovingLevel() ? fracUnit / 2 : rolls ? 0 : fracUnit / 4;
    if (object.isPlayer && magnitude(slope->rise) < steepestToHold)
        return;
    auto pull = sine(slope->pitch) * 3 / 2 * -object.up();
    if (rolls) {
        const auto heading = angleOf(object.mom.x, object.mom.y) - slope->direction +
                             (slope->rise * object.up() < 0 ? angle180 : 0);
        pull = fixedMul(pull, 2 * fracUnit / 3 + (object.isMovingLevel() ? cosine(heading) / 8 : 0));
    }
    pull = fixedMul(pull, fracUnit + roughDistance(object.mom.x, object.mom.y) / 16);
    object.thrust(slope->direction,
                  fixedMul(fixedMul(pull, magnitude(gravity)), fixedDiv(object.friction, usualFriction)));
}

Stride::Stride(const Game& game, Mobj& object) : game_(game), object_(object) {
    if (object.has(mf::noClipHeight))
        object.slope = none;
    const auto* slope = slopeOf(game, object.slope);
    const bool isSloped = slope && magnitude(slope->rise) > fracUnit / 256;
    if (isSloped && !object.isOnGround())
        leaveSlope(game, object);
    offset_ = {object.mom.x, object.mom.y};
    if (isSloped && object.isOnGround()) {
        slope_ = object.slope;
        offset_ = ontoSlope(*slope, offset_);
    }
    if (object.isOnGround() && (isSloped || object.mom.z == 0))
        expectedZ_ = object.pos.z + offset_.z;
}

void Stride::follow() const {
    auto& object = object_;
    if (slope_ == none && object.slope == none)
        return;
    const auto bend = climbOf(slopeOf(game_, slope_), object) - climbOf(slopeOf(game_, object.slope), object);
    if (slope_ != none && !object.has(mf::noClipHeight)) {
        if (slope_ == object.slope ? expectedZ_ - object.pos.z > magnitude(offset_.z / 2)
                                   : bend > angle30 && bend < angle180) {
            object.slope = slope_;
            leaveSlope(game_, object);
        }
    } else if (expectedZ_ != 0 && object.slope != none && bend > angle30 + 1 && bend < angle180) {
        object.mom.z = object.up() * fracUnit / 2;
        object.pos.z = expectedZ_ + object.up();
        object.slope = none;
    }
}

void Stride::slideOn(Game& game) const {
    auto& object = object_;
    const bool climbs = slope_ != none && (expectedZ_ - object.pos.z) * object.up() > 0;
    const auto* slope = climbs ? slopeOf(game, object.slope == none ? slope_ : object.slope) : nullptr;
    const auto upward = slope ? speedUpWall(*slope, object.mom) : 0;
    slide(game, object);
    if (upward == 0)
        return;
    const auto aside =
        object.isMovingLevel() ? slope->direction - angleOf(object.mom.x, object.mom.y) : angle90;
    if (const auto speed = fixedMul(upward, magnitude(sine(aside)));
        (speed - object.mom.z) * object.up() > 2 * fracUnit) {
        object.mom.z = speed;
        object.slope = none;
    }
}

} // namespace diorama::srb2
