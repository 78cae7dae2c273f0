// Position checks, and moves that go through them.
#include "plugins/srb2/runtime/physics.h"

#include <algorithm>

namespace diorama::srb2 {
namespace {

bool barsByFlags(const Wall& wall, const Mobj& object) {
    return !object.has(mf::missile) &&
           (wall.flags & Line::Blocking || (object.has(mf::hostile) && wall.flags & Line::BlockMonsters));
}

/// Narrows the probe's heights to the wall's opening. False if the wall blocks.
bool passWall(Game& game, const Wall& wall, const Box& box) {
    auto& probe = game.probe;
    const auto& mover = *probe.mover;
    if (box.right <= wall.box.left || box.left >= wall.box.right || box.top <= wall.box.bottom ||
        box.bottom >= wall.box.top || !wall.splits(box))
        return true;
    if (mover.has(mf::paperCollision)) {
        const auto half = along(mover.angle, mover.radius);
        if (wall.isBehind(probe.x - half.x, probe.y - half.y) ==
            wall.isBehind(probe.x + half.x, probe.y + half.y))
            return true;
    }
    if (wall.back == none)
        return wall.isBehind(mover.pos.x, mover.pos.y);
    if (barsByFlags(wall, mover))
        return false;
    const auto [gap, outer] = game.ground.opening(wall, probe.x, probe.y);
    if (gap.ceiling < probe.ceiling)
        probe.ceilingWall = &wall;
    probe.ceiling = std::min(probe.ceiling, gap.ceiling);
    probe.floor = std::max(probe.floor, gap.floor);
    probe.lowestFloor = std::min(probe.lowestFloor, outer.floor);
    game.world.highestCeiling = std::max(game.world.highestCeiling, outer.ceiling);
    return true;
}

Fixed approach(Fixed from, Fixed to, Fixed stride) {
    return from + std::clamp(to - from, -stride, stride);
}

/// Takes a step up or down to the probe's floor or ceiling. False if it is too high.
bool climb(const Probe& probe, Mobj& object, Fixed reach) {
    const auto toFloor = probe.floor - object.pos.z;
    const auto toCeiling = probe.ceiling - object.top();
    const auto isStep = [&](Fixed rise) { return rise > 0 && rise <= reach; };
    const bool isPinched = toFloor > 0 || toCeiling < 0;
    const bool hangs = isPinched ? toFloor <= 0 : object.top() == object.ceilingz && isStep(toCeiling);
    if (isPinched && !isStep(hangs ? -toCeiling : toFloor))
        return false;
    if (hangs) {
        object.ceilingz = probe.ceiling;
        object.pos.z = probe.ceiling - object.height;
    } else if (isPinched || (object.pos.z == object.floorz && isStep(-toFloor))) {
        object.pos.z = object.floorz = probe.floor;
    } else {
        return true;
    }
    object.eflags |= mfe::justSteppedDown;
    return true;
}

void arrive(Game& game, Mobj& object, Fixed x, Fixed y) {
    object.floorz = game.probe.floor;
    object.ceilingz = game.probe.ceiling;
    setBits(object.eflags, mfe::onGround, !game.probe.support);
    game.place(object, {x, y, object.pos.z});
}

void carryRiders(Game& game, const Mobj& crate) {
    const auto carry = [&](Mobj& rider) {
        const auto reach = crate.radius + rider.radius;
        if (&rider == &crate || !rider.has(mf::solid) || rider.has(mf::noGravity) ||
            magnitude(rider.pos.x - crate.pos.x) >= reach || magnitude(rider.pos.y - crate.pos.y) >= reach ||
            rider.pos.z != crate.above(crate.height + crate.scale, rider.height))
            return true;
        if (rider.isPlayer) {
            const auto outer = game.probe;
            tryStep(game, rider, crate.mom);
            game.probe = outer;
            rider.mom.z = crate.mom.z;
        } else if (rider.has(mf::pushable)) {
            rider.mom = crate.mom;
        }
        return true;
    };
    const auto cells = game.ground.cellsUnder(Box::around(crate.pos.x, crate.pos.y, crate.radius));
    for (int x = cells.firstX; x <= cells.lastX; ++x)
        for (int y = cells.firstY; y <= cells.lastY; ++y)
            game.everyObjectIn(game.ground.cell(x, y), carry);
}

/// Scenery takes long strides and no steps.
bool tryDrift(Game& game, Mobj& object, Fixed x, Fixed y) {
    const auto& probe = game.probe;
    auto at = object.pos;
    do {
        at = {approach(at.x, x, 32 * fracUnit), approach(at.y, y, 32 * fracUnit)};
        if (!checkPosition(game, object, at.x, at.y) || object.removed)
            return false;
        if (!object.has(mf::noClip) && (probe.ceiling - std::max(probe.floor, object.pos.z) < object.height ||
                                        probe.floor - object.pos.z > stepHeight))
            return false;
    } while (at.x != x || at.y != y);
    arrive(game, object, x, y);
    return true;
}

} // namespace

bool checkPosition(Game& game, Mobj& object, Fixed x, Fixed y) {
    const Game::Nested nested(game);
    auto& probe = game.probe;
    const auto heights = game.ground.heightsAt(x, y);
    probe = {&object,       x,       y,       heights.floor, heights.ceiling,
             heights.floor, nullptr, nullptr, nullptr,       probe.fits};
    if (object.has(mf::noClip))
        return true;
    const auto box = Box::around(x, y, object.radius);
    const auto cells = game.ground.cellsUnder(box);
    bool isFree = true;
    if (!object.has(mf::noClipThing))
        for (int column = cells.firstX; column <= cells.lastX; ++column)
            for (int row = cells.firstY; row <= cells.lastY; ++row) {
                if (game.everyObjectIn(game.ground.cell(column, row), [&](Mobj& other) {
                        return probe.mover->removed || meet(game, other);
                    }))
                    probe.obstacle = probe.support;
                else
                    isFree = false;
                if (probe.mover->removed)
                    return false;
            }
    for (int column = cells.firstX; column <= cells.lastX; ++column)
        for (int row = cells.firstY; row <= cells.lastY; ++row) {
            const auto walls = game.ground.wallsIn(game.ground.cell(column, row));
            game.spend(1 + walls.size());
            isFree &=
                std::ranges::all_of(walls, [&](const Wall* wall) { return passWall(game, *wall, box); });
        }
    return isFree;
}

bool canReach(Game& game, Mobj& object, Fixed x, Fixed y, Ledges ledges) {
    auto& probe = game.probe;
    probe.fits = false;
    const auto stride = std::max(std::min(std::max(object.radius, object.scale), 16 * object.scale), 1);
    auto at = object.pos;
    do {
        at = object.has(mf::noClip) ? Point{x, y}
                                    : Point{approach(at.x, x, stride), approach(at.y, y, stride)};
        if (!checkPosition(game, object, at.x, at.y) || object.removed)
            return false;
        if (object.has(mf::noClip))
            continue;
        if (probe.ceiling - probe.floor < object.height) {
            if (probe.support)
                probe.obstacle = probe.support;
            return false;
        }
        probe.fits = true;
        const auto reach = object.type == mt::skim ? 0 : object.scaled(stepHeight);
        if (!climb(probe, object, reach))
            return false;
        const auto drop =
            object.flipped() ? game.world.highestCeiling - probe.ceiling : probe.floor - probe.lowestFloor;
        if (ledges == Ledges::Refuse && drop > reach && !object.has(mf::floats) && object.type != mt::skim &&
            !probe.support)
            return false;
    } while (at.x != x || at.y != y);
    return true;
}

bool tryMove(Game& game, Mobj& object, Fixed x, Fixed y, Ledges ledges) {
    if (object.removed || !canReach(game, object, x, y, ledges))
        return false;
    if (object.has(mf::pushable) && object.isMovingLevel())
        carryRiders(game, object);
    arrive(game, object, x, y);
    return true;
}

void teleport(Game& game, Mobj& object, const Point& position) {
    game.place(object, position);
    checkPosition(game, object, position.x, position.y);
    object.floorz = game.probe.floor;
    object.ceilingz = game.probe.ceiling;
}

void driftLevel(Game& game, Mobj& object) {
    const auto goal = object.pos + object.mom;
    if (!tryDrift(game, object, goal.x, goal.y) && !object.removed)
        slide(game, object);
}

bool canSee(Game& game, const Mobj& looker, const Mobj& other) {
    game.spend(20);
    return game.ground.isInSight({looker.pos.x, looker.pos.y, looker.top() - (looker.height >> 2)}, other.pos,
                                 other.height);
}

bool isStoppedBy(const Game& game, const Mobj& object, const Wall& wall) {
    if (wall.back == none)
        return !wall.isBehind(object.pos.x, object.pos.y);
    const auto gap = game.ground.opening(wall, game.probe.x, game.probe.y).gap;
    return barsByFlags(wall, object) || gap.ceiling - std::max(gap.floor, object.pos.z) < object.height ||
           gap.floor - object.pos.z > object.scaled(stepHeight);
}

} // namespace diorama::srb2
