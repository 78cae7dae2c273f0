// What a blocked move turns into: a slide along the wall, or a bounce off it.
#include "plugins/srb2/runtime/physics.h"

#include <algorithm>

namespace diorama::srb2 {
namespace {

/// The part of a move that is left between an object and the wall that it stops at.
constexpr Fixed clearance = 0x800;

struct Impact {
    const Wall* wall = nullptr;
    Fixed part = fracUnit + 1;
};

Point levelTimes(const Point& move, Fixed factor) {
    return {fixedMul(move.x, factor), fixedMul(move.y, factor), 0};
}

/// Which side of a long path a wall's end is on. It drops 8 bits, where `isBehind` would drop 16.
bool isLeftOfPath(const Segment& path, Fixed x, Fixed y) {
    if (path.dx == 0 || path.dy == 0)
        return path.isBehind(x, y);
    const auto offsetX = x - path.x;
    const auto offsetY = y - path.y;
    const bool firstIsNegative = (path.dy ^ offsetX) < 0;
    if (firstIsNegative != ((path.dx ^ offsetY) < 0))
        return firstIsNegative;
    return fixedMul(offsetY >> 8, path.dx >> 8) >= fixedMul(path.dy >> 8, offsetX >> 8);
}

bool crosses(const Segment& path, const Wall& wall) {
    if (std::max(magnitude(path.dx), magnitude(path.dy)) > 16 * fracUnit)
        return isLeftOfPath(path, wall.x, wall.y) != isLeftOfPath(path, wall.x + wall.dx, wall.y + wall.dy);
    return wall.isBehind(path.x, path.y) != wall.isBehind(path.x + path.dx, path.y + path.dy);
}

/// The first wall that any of the three leading corners would meet.
Impact firstImpact(Game& game, const Mobj& object) {
    const auto leadX = object.mom.x > 0 ? object.radius : -object.radius;
    const auto leadY = object.mom.y > 0 ? object.radius : -object.radius;
    Impact impact;
    for (const auto& corner : {Point{leadX, leadY}, Point{-leadX, leadY}, Point{leadX, -leadY}}) {
        const auto end = object.pos + corner + object.mom;
        const auto start = game.ground.offCellEdges(object.pos + corner);
        const Segment path{start.x, start.y, end.x - start.x, end.y - start.y};
        const auto cells = game.ground.cellsUnder(path.bounds());
        for (int x = cells.firstX; x <= cells.lastX; ++x)
            for (int y = cells.firstY; y <= cells.lastY; ++y) {
                game.spend(1);
                for (const auto* wall : game.ground.wallsIn(game.ground.cell(x, y)))
                    if (const auto part = path.crossing(*wall); crosses(path, *wall) && part >= 0 &&
                                                                part < impact.part &&
                                                                isStoppedBy(game, object, *wall))
                        impact = {wall, part};
            }
    }
    return impact;
}

bool goUpTo(Game& game, Mobj& object, const Impact& impact) {
    return impact.part <= clearance || tryStep(game, object, levelTimes(object.mom, impact.part - clearance));
}

Point alongWall(const Wall& wall, const Mobj& object, const Point& move) {
    if (wall.dx == 0 || wall.dy == 0)
        return wall.dx == 0 ? Point{0, move.y} : Point{move.x, 0};
    const auto direction = wall.angle + (wall.isBehind(object.pos.x, object.pos.y) ? angle180 : 0);
    const auto turn = angleOf(move.x, move.y) - direction;
    return along(direction, alongX(turn > angle180 ? turn + angle180 : turn, tableDistance(move.x, move.y)));
}

Point offWall(const Wall& wall, const Point& move) {
    if (wall.dx == 0 || wall.dy == 0)
        return wall.dx == 0 ? Point{-move.x, move.y} : Point{move.x, -move.y};
    return along(2 * wall.angle - angleOf(move.x, move.y), roughDistance(move.x, move.y));
}

void slideAlongObject(Game& game, Mobj& object, const Mobj& obstacle) {
    const auto reach = object.radius + obstacle.radius;
    const auto offset = object.pos - obstacle.pos;
    auto goal = object.pos + object.mom;
    if (magnitude(offset.y) >= reach) {
        object.mom.y = 0;
        goal.y = obstacle.pos.y + (offset.y < 0 ? -reach : reach);
    } else if (magnitude(offset.x) >= reach) {
        object.mom.x = 0;
        goal.x = obstacle.pos.x + (offset.x < 0 ? -reach : reach);
    } else {
        object.stopLevel();
        return;
    }
    tryMove(game, object, goal.x, goal.y);
}

/// False if not even the first stride could be made.
bool glide(Game& game, Mobj& object, Point left) {
    const auto stride = std::max(object.radius, 8);
    bool hasMoved = false;
    do {
        const Point step{std::clamp(left.x, -stride, stride), std::clamp(left.y, -stride, stride)};
        if (!tryStep(game, object, step))
            break;
        left = left - step;
        hasMoved = true;
    } while (left != Point{});
    return hasMoved || object.removed;
}

} // namespace

void slide(Game& game, Mobj& object) {
    const auto* obstacle = game.probe.obstacle;
    if (obstacle && object.top() > obstacle->pos.z && object.pos.z < obstacle->top()) {
        if (obstacle->has(mf::pushable))
            return;
        if (!obstacle->has(mf::paperCollision))
            return slideAlongObject(game, object, *obstacle);
    }
    for (int attempt = 0; attempt < 2; ++attempt) {
        const auto impact = firstImpact(game, object);
        if (impact.wall && impact.wall->flags & Line::Bouncy)
            return bounce(game, object);
        if (!impact.wall || !goUpTo(game, object, impact))
            break;
        if (impact.part == fracUnit)
            return;
        const auto rest = alongWall(*impact.wall, object, levelTimes(object.mom, fracUnit - impact.part));
        object.mom = {rest.x, rest.y, object.mom.z};
        if (glide(game, object, rest))
            return;
    }
    if (!tryStep(game, object, {0, object.mom.y}))
        tryStep(game, object, {object.mom.x, 0});
}

void bounce(Game& game, Mobj& object) {
    constexpr Fixed kept = fracUnit * 5 / 8;
    const auto setLevel = [&](const Point& move) { object.mom = {move.x, move.y, object.mom.z}; };
    for (int attempt = 0; attempt < 2; ++attempt) {
        const auto impact = firstImpact(game, object);
        if (!impact.wall || !goUpTo(game, object, impact))
            break;
        setLevel(offWall(*impact.wall, levelTimes(object.mom, kept)));
        if (tryStep(game, object, object.mom))
            return;
    }
    if (tryStep(game, object, Point{} - object.mom))
        setLevel(levelTimes(Point{} - object.mom, kept));
}

} // namespace diorama::srb2
