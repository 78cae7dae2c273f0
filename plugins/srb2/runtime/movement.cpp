// Momentum, gravity, friction and landing.
#include "plugins/srb2/runtime/combat.h"
#include "plugins/srb2/runtime/objects.h"
#include "plugins/srb2/runtime/physics.h"
#include "plugins/srb2/runtime/slope_physics.h"
#include "plugins/srb2/runtime/water.h"

#include <algorithm>

namespace diorama::srb2 {
namespace {

/// That of a 3D floor which it is inside, if that has gravity of its own.
std::int32_t gravitySectorOf(const Ground& ground, const Mobj& object) {
    for (const auto& slab : ground.relief().room(object.sector).slabs)
        if (!slab.blocks(object.isPlayer) && ground.traits(slab.control).gravity != fracUnit)
            if (const auto [bottom, top] = ground.extentOf(slab, object.pos.x, object.pos.y);
                object.pos.z <= top && object.top() >= bottom)
                return slab.control;
    return object.sector;
}

void restOnWater(Mobj& skim) {
    skim.mom.z = 0;
    skim.flags |= mf::noGravity;
}

void stopAtSurface(Mobj& object) {
    if (object.type == mt::skim && object.pos.z >= object.watertop &&
        object.pos.z + object.mom.z <= object.watertop)
        restOnWater(object);
}

void fall(const Game& game, Mobj& object) {
    if (object.has(mf::noGravity))
        return;
    object.eflags &= ~mfe::justHitFloor;
    object.mom.z += gravityOn(game, object) * (object.mom.z == 0 ? 2 : 1);
    stopAtSurface(object);
}

bool hasLanded(const Mobj& object) {
    return object.isOnGround() && !object.has(mf::noClipHeight);
}

void standOnGround(Mobj& object) {
    object.pos.z = object.flipped() ? object.ceilingz - object.height : object.floorz;
}

/// Whether its head had gone through a surface.
bool duck(Mobj& object) {
    const auto limit = object.flipped() ? object.floorz : object.ceilingz - object.height;
    if (object.has(mf::noClipHeight) || (object.pos.z - limit) * object.up() <= 0)
        return false;
    object.pos.z = limit;
    return true;
}

bool hitSkyWall(const Game& game, const Mobj& object) {
    const auto* wall = game.probe.ceilingWall;
    return wall && game.ground.traits(wall->front).skyCeiling && game.ground.traits(wall->back).skyCeiling &&
           object.pos.z >= std::min(game.ground.heights(wall->front, object.pos.x, object.pos.y).ceiling,
                                    game.ground.heights(wall->back, object.pos.x, object.pos.y).ceiling);
}

/// A missile bursts on a floor or ceiling, but flies out through the sky.
void strikePlane(Game& game, Mobj& missile, bool isFloor) {
    const auto& sector = game.ground.traits(missile.sector);
    const auto& room = game.ground.relief().room(missile.sector);
    if (isFloor ? sector.skyFloor && room.floor.height == missile.floorz
                : sector.skyCeiling && room.ceiling.height == missile.ceilingz)
        remove(game, missile);
    else
        explodeMissile(game, missile);
}

bool isLiveMissile(const Mobj& object) {
    return object.has(mf::missile) && !object.has(mf::noClip);
}

/// False if friction is not to follow.
bool meetObstacle(Game& game, Mobj& object, const Stride& stride) {
    const HookArguments cause{.other = game.probe.obstacle, .line = game.ground.lineOf(game.probe.lastWall)};
    if (game.hook(Hook::MobjMoveBlocked, object, cause).isTrue || object.removed)
        return true;
    if (object.has(mf::bounce)) {
        bounce(game, object);
        game.sound(&object, game.info(object).activesound);
    } else if (object.has(mf::sticky)) {
        game.sound(&object, game.info(object).activesound);
        object.mom = {};
        object.flags = (object.flags | mf::noGravity) & ~mf::sticky;
        if (hitSkyWall(game, object))
            remove(game, object);
    } else if (object.isPlayer || object.has(mf::slideMe | mf::pushable)) {
        stride.slideOn(game);
    } else if (object.has(mf::missile)) {
        hitSkyWall(game, object) ? remove(game, object) : explodeMissile(game, object);
        return false;
    } else {
        object.stopLevel();
    }
    return true;
}

void floatToTarget(Game& game, Mobj& object) {
    const auto* target = game.find(object.target);
    if (!target || !target->isAlive() || !object.health || object.has2(mf2::skullFly | mf2::inFloat))
        return;
    const auto gap = target->pos.z + (object.height >> 1) - object.pos.z;
    if (object.rangeTo(*target) < 3 * magnitude(gap))
        object.pos.z += gap < 0 ? -object.scaled(floatSpeed) : object.scaled(floatSpeed);
    keepUnderwater(object);
}

/// False if the turn ends.
bool land(Game& game, Mobj& object) {
    auto mom = object.mom;
    const auto isFalling = [&] { return mom.z * object.up() < 0; };
    checkPosition(game, object, object.pos.x, object.pos.y);
    if (object.removed || (object.isPlayer && object.mom != mom))
        return false;
    const auto below = object.flipped() ? game.probe.ceilingSlope : game.probe.floorSlope;
    if (object.isPlayer) {
        landOnSlope(game, object, below);
        mom = object.mom;
    } else if (below != none && object.type != mt::steam) {
        object.slope = below;
        mom = offSlope(*game.ground.relief().slope(below), mom);
    }
    if (isLiveMissile(object) && !object.has(mf::grenadeBounce)) {
        strikePlane(game, object, !object.flipped());
        return false;
    }
    if (isLiveMissile(object) && isFalling()) {
        mom = magnitude(mom.z) < object.scale ? Point{} : Point{mom.x, mom.y, -mom.z / 2};
        game.sound(&object, game.info(object).activesound);
    }
    const auto* support = game.probe.support;
    if (isFalling()) {
        object.eflags |= mfe::justHitFloor;
        mom.z = object.has2(mf2::skullFly) ? -mom.z
                : isBouncy(object)         ? -fixedMul(mom.z, fixedDiv(17, 20))
                : support                  ? support->mom.z
                                           : 0;
    } else if (support) {
        mom.z = support->mom.z;
    }
    const auto* slope = object.isPlayer ? nullptr : game.ground.relief().slope(object.slope);
    object.mom = slope ? ontoSlope(*slope, mom) : mom;
    return true;
}

bool isLostToPit(const Game& game, const Mobj& object) {
    return !object.isPlayer && object.health && !object.has(mf::noClipHeight) &&
           !object.has2(mf2::bossDead) && isInDeathPit(game, object);
}

} // namespace

Fixed gravityOn(const Game& game, Mobj& object) {
    const auto& sector = game.ground.traits(gravitySectorOf(game.ground, object));
    auto pull = -fixedMul(game.world.gravity, sector.gravity);
    const bool isUpsideDown = object.has2(mf2::objectFlip);
    setBits(object.eflags, mfe::verticalFlip, isUpsideDown || (sector.flipsGravity && pull > 0));
    if (object.eflags & mfe::underwater)
        pull /= 3;
    if (isUpsideDown)
        pull = object.top() >= object.ceilingz ? 0 : magnitude(pull);
    else if (object.type == mt::waterDrop)
        pull >>= 1;
    return object.scaled(pull);
}

void applyFriction(Mobj& object, const Point& before) {
    if (!object.isOnGround() || object.has(mf::noClipHeight))
        return;
    if (std::max(magnitude(object.mom.x), magnitude(object.mom.y)) < object.scaled(fracUnit / 32))
        return object.stopLevel();
    const auto kept = before.x == object.pos.x && before.y == object.pos.y ? usualFriction : object.friction;
    object.mom = {fixedMul(object.mom.x, kept), fixedMul(object.mom.y, kept), object.mom.z};
    object.friction = usualFriction;
}

bool moveLevel(Game& game, Mobj& object) {
    if (!object.isMovingLevel() && object.has2(mf2::skullFly)) {
        object.flags2 &= ~mf2::skullFly;
        object.mom = {};
        enterState(game, object, game.info(object).spawnstate);
        return false;
    }
    const auto before = object.pos;
    const Stride stride(game, object);
    const bool hasMoved = tryStep(game, object, stride.offset());
    const bool isBlocked = !hasMoved && !object.removed && !(object.eflags & mfe::sprung);
    if ((isBlocked && !meetObstacle(game, object, stride)) || object.removed)
        return false;
    if (!isBlocked)
        stride.follow();
    gravityOn(game, object);
    stopAtSurface(object);
    if (!object.has(mf::missile) && !object.has2(mf2::skullFly) && object.type != mt::penguinator &&
        object.type != mt::vulture)
        applyFriction(object, before);
    return hasMoved;
}

bool moveUpright(Game& game, Mobj& object) {
    meetSlabs(game.ground, object);
    object.pos.z += object.mom.z;
    if (object.has(mf::noClipHeight))
        object.slope = none;
    else if (!object.isOnGround())
        leaveSlope(game, object);
    if (isLostToPit(game, object) && object.type != mt::explode && object.type != mt::sonic3kBossExplode) {
        object.has(mf::hostile) ? kill(game, object, nullptr, nullptr) : remove(game, object);
        return !object.removed;
    }
    if (object.type == mt::skim && object.pos.z > object.watertop &&
        object.pos.z - object.mom.z <= object.watertop) {
        object.pos.z = object.watertop;
        restOnWater(object);
    }
    if (isBouncy(object) && object.mom == Point{})
        return true;
    if (object.has2(mf2::classicPush) && object.mom.z * object.up() < 0)
        object.stopLevel();
    if (object.has(mf::floats))
        floatToTarget(game, object);
    if (hasLanded(object)) {
        standOnGround(object);
        if (object.slope != none && !object.has(mf::missile)) {
            object.mom.z = 0;
            return true;
        }
        if (!land(game, object))
            return false;
    } else {
        fall(game, object);
    }
    if (!duck(object))
        return true;
    if (isLiveMissile(object) && !object.has(mf::grenadeBounce)) {
        strikePlane(game, object, object.flipped());
        return false;
    }
    if (isLiveMissile(object) && object.mom.z * object.up() >= 0) {
        object.mom.z = -object.mom.z;
        game.sound(&object, game.info(object).activesound);
    }
    if (object.mom.z * object.up() > 0)
        object.mom.z = object.has2(mf2::skullFly) ? -object.mom.z : 0;
    return true;
}

bool moveSceneryUpright(Game& game, Mobj& object) {
    meetSlabs(game.ground, object);
    object.pos.z += object.mom.z;
    if (isLostToPit(game, object)) {
        remove(game, object);
        return false;
    }
    if (hasLanded(object)) {
        standOnGround(object);
        if (object.mom.z * object.up() < 0) {
            object.eflags |= mfe::justHitFloor;
            object.mom.z = game.probe.support ? game.probe.support->mom.z : 0;
        }
    } else {
        fall(game, object);
    }
    if (duck(object) && object.mom.z * object.up() > 0)
        object.mom.z = 0;
    return true;
}

bool needsUprightMove(const Mobj& object) {
    return !(object.eflags & mfe::onGround) || object.mom.z != 0 ||
           (object.flipped() ? object.top() != object.ceilingz : object.pos.z != object.floorz);
}

bool isInDeathPit(const Game& game, const Mobj& object) {
    return game.ground.traits(object.sector).isDeathPit && !object.flipped() &&
           object.pos.z <= heightWithin(game.ground, game.ground.relief().room(object.sector).floor, object,
                                        Extreme::Highest);
}

bool isPushable(const Game& game, const Mobj& object) {
    return object.has(mf::pushable) ||
           (object.fuse && static_cast<std::uint32_t>(game.info(object).flags) & mf::pushable);
}

bool isBouncy(const Mobj& object) {
    return object.type == mt::flingRing || object.type == mt::flingCoin ||
           object.type == mt::flingBlueSphere || object.type == mt::flingNightsChip;
}

} // namespace diorama::srb2
