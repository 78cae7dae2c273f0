// Position checks, and moves that go through them.
#include "plugins/srb2/runtime/physics.h"
#include "plugins/srb2/runtime/slope_physics.h"

#include <algorithm>

namespace diorama::srb2 {
namespace {

bool barsByFlags(const Wall& wall, const Mobj& object) {
    return !object.has(mf::missile) &&
           (wall.flags & Line::Blocking || (object.has(mf::hostile) && wall.flags & Line::BlockMonsters));
}

/// Narrows the probe's heights to the opening of a wall that crosses its box. False if the wall blocks.
bool passWall(Game& game, const Wall& wall, std::vector<const Wall*>& asked) {
    auto& probe = game.probe;
    auto& mover = *probe.mover;
    if (mover.has(mf::paperCollision)) {
        const auto half = along(mover.angle, mover.radius);
        if (wall.isBehind(probe.x - half.x, probe.y - half.y) ==
            wall.isBehind(probe.x + half.x, probe.y + half.y))
            return true;
    }
    // A wall may be in several cells, and scripts hear of it once.
    if (std::ranges::count(asked, &wall) != 0)
        return true;
    probe.lastWall = &wall;
    if (game.isHooked(Hook::MobjLineCollide, mover.type)) {
        asked.push_back(&wall);
        const auto blocks =
            game.hook(Hook::MobjLineCollide, mover, {.line = game.ground.lineOf(&wall)}).verdict;
        if (blocks || mover.removed)
            return mover.removed || !*blocks;
    }
    if (wall.back == none)
        return wall.isBehind(mover.pos.x, mover.pos.y);
    if (barsByFlags(wall, mover))
        return false;
    const auto gap = headroomAcross(game.ground, wall, mover, probe.x, probe.y);
    if (gap.ceiling < probe.ceiling) {
        probe.ceiling = gap.ceiling;
        probe.ceilingSlope = gap.ceilingSlope;
        probe.ceilingWall = &wall;
    }
    if (gap.floor > probe.floor) {
        probe.floor = gap.floor;
        probe.floorSlope = gap.floorSlope;
    }
    probe.lowestFloor = std::min(probe.lowestFloor, gap.lowestFloor);
    game.world.highestCeiling = std::max(game.world.highestCeiling, gap.highestCeiling);
    return true;
}

bool isPlain(const Relief::Room& room) {
    return room.floor.slope == none && room.ceiling.slope == none && room.slabs.empty();
}

/// As if the object were alone in its sector.
[[gnu::always_inline]] inline void beginProbe(Game& game, Mobj& object, Fixed x, Fixed y) {
    auto& probe = game.probe;
    const auto sector = game.sectorAt(x, y);
    if (const auto& room = game.ground.relief().room(sector); isPlain(room)) {
        probe.floor = probe.lowestFloor = room.floor.height;
        probe.ceiling = room.ceiling.height;
        probe.highestCeiling = fixedMin;
        probe.floorSlope = probe.ceilingSlope = none;
    } else {
        static_cast<Headroom&>(probe) = headroomAt(game.ground, object, sector, x, y);
        if (probe.highestCeiling != fixedMin)
            game.world.highestCeiling = probe.highestCeiling;
    }
    probe.mover = &object;
    probe.x = x;
    probe.y = y;
    probe.box = Box::around(x, y, object.radius);
    probe.ceilingWall = probe.lastWall = nullptr;
    probe.support = probe.obstacle = nullptr;
    probe.isClear = false;
}

/// Whether any other object of the cell has a box that overlaps the probe's.
bool isCrowded(Game& game, int cell) {
    const auto& probe = game.probe;
    return game.isAnyObjectIn(cell, [&](const Mobj& other) {
        const auto gap = std::max(magnitude(other.pos.x - probe.x), magnitude(other.pos.y - probe.y));
        return (gap < probe.mover->radius + other.radius) & (&other != probe.mover);
    });
}

[[gnu::noinline]] bool passObjects(Game& game, int cell) {
    return game.everyObjectIn(cell,
                              [&](Mobj& other) { return game.probe.mover->removed || meet(game, other); });
}

[[gnu::noinline]] bool passWalls(Game& game, const CellRange& cells) {
    std::vector<const Wall*> asked;
    bool isFree = true;
    for (int column = cells.firstX; column <= cells.lastX; ++column)
        for (int row = cells.firstY; row <= cells.lastY; ++row)
            for (const auto* wall : game.ground.wallsIn(game.ground.cell(column, row)))
                if (wall->crosses(game.probe.box) && !passWall(game, *wall, asked)) {
                    isFree = false;
                    break;
                }
    return isFree;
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

void takeSlope(const Game& game, Mobj& object, bool wasOnGround) {
    const auto slope = object.flipped() ? game.probe.ceilingSlope : game.probe.floorSlope;
    if (object.has(mf::noClipHeight)) {
        object.slope = none;
    } else if (object.isOnGround()) {
        if (!wasOnGround)
            landOnSlope(game, object, slope);
        if (object.mom.z * object.up() <= 0)
            object.slope = slope;
    }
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
    beginProbe(game, object, x, y);
    if (object.has(mf::noClip))
        return true;
    const auto box = Box::around(x, y, object.radius);
    const auto cells = game.ground.cellsUnder(box);
    const bool meetsObjects = !object.has(mf::noClipThing);
    bool isFree = true, hasWall = false, hasObject = false;
    for (int column = cells.firstX; column <= cells.lastX; ++column)
        for (int row = cells.firstY; row <= cells.lastY; ++row) {
            const auto cell = game.ground.cell(column, row);
            const auto walls = game.ground.wallsIn(cell);
            game.spend(1 + walls.size());
            for (const auto* wall : walls)
                hasWall |= wall->crosses(box);
            if (!meetsObjects)
                continue;
            const bool isMet = isCrowded(game, cell);
            hasObject |= isMet;
            if (!isMet || passObjects(game, cell))
                probe.obstacle = probe.support;
            else
                isFree = false;
            if (probe.mover->removed)
                return false;
        }
    // A meeting may have replaced the probe, and the game then goes on with the new box.
    if (hasWall || (hasObject && (probe.box.left != box.left || probe.box.right != box.right ||
                                  probe.box.bottom != box.bottom || probe.box.top != box.top)))
        isFree &= passWalls(game, cells);
    probe.isClear = !hasWall && !hasObject;
    return isFree;
}

// Only riders, and a death in a pit, could have changed anything else since.
void checkPositionAfterMove(Game& game, Mobj& object) {
    if (game.probe.isClear && !object.has(mf::pushable) && !game.ground.traits(object.sector).isDeathPit)
        beginProbe(game, object, object.pos.x, object.pos.y);
    else
        checkPosition(game, object, object.pos.x, object.pos.y);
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
    const bool wasOnGround = object.isOnGround();
    if (object.removed || !canReach(game, object, x, y, ledges))
        return false;
    if (object.has(mf::pushable) && object.isMovingLevel())
        carryRiders(game, object);
    arrive(game, object, x, y);
    takeSlope(game, object, wasOnGround);
    return true;
}

void refreshHeights(Game& game, Mobj& object) {
    checkPosition(game, object, object.pos.x, object.pos.y);
    object.floorz = game.probe.floor;
    object.ceilingz = game.probe.ceiling;
}

void teleport(Game& game, Mobj& object, const Point& position) {
    game.place(object, position);
    refreshHeights(game, object);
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
    const auto gap = headroomAcross(game.ground, wall, object, game.probe.x, game.probe.y);
    return barsByFlags(wall, object) || gap.ceiling - std::max(gap.floor, object.pos.z) < object.height ||
           gap.floor - object.pos.z > object.scaled(stepHeight);
}

} // namespace diorama::srb2
