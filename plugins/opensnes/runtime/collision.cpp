#include "plugins/opensnes/runtime/collision.h"

#include <algorithm>

namespace diorama::opensnes {
namespace {

constexpr Word actionClimb = 0x2000;
constexpr Word actionDie = 0x4000;
constexpr Word actionBurn = 0x8000;
constexpr int fastestFall = 2560;
constexpr int withinCell = tileSize - 1;
/// The routine takes this many attributes for slopes, though it has heights for only the first six.
constexpr unsigned slopeAttributes = 16;

int wholePixels(std::int16_t speed) {
    return speed >> 8;
}

int cellStart(int pixel) {
    return pixel & ~withinCell;
}

int cellsSpanned(Word start, Word size) {
    return size == 0 ? 0 : word((start & withinCell) + size - 1) / tileSize + 1;
}

std::int16_t slowed(std::int16_t speed, Word amount) {
    return static_cast<std::int16_t>(speed > 0 ? std::max(speed - amount, 0) : std::min(speed + amount, 0));
}

enum class Ground : std::uint8_t {
    IgnoresSlopes,
    Flat,
    Slope,
};

/// One object against the map, for one frame.
class Mover {
public:
    /// With no physics there is neither gravity nor friction.
    Mover(Record& object, TileMap& map, const Physics* physics)
        : object_(object), map_(map), physics_(physics) {}

    void meetFloorOrCeiling() {
        if (object_.yvel >= 0)
            meetFloor();
        else
            meetCeiling();
    }

    void meetWall(Ground ground) {
        const bool goesRight = object_.xvel > 0;
        if (!keepsMoving(goesRight))
            return;
        const auto top = atLeastZero(object_.top());
        const auto probe = word(object_.left() + (goesRight ? object_.width : 0) + wholePixels(object_.xvel));
        if (goesRight ? ground != Ground::IgnoresSlopes && top < tileSize : isNegative(probe))
            return;
        if (!findsWall(map_.numberAt(probe, top), cellsSpanned(top, object_.height), ground))
            return;
        object_.xvel = 0;
        object_.xpos.setPixel(goesRight ? cellStart(probe + 1) - object_.xofs - object_.width
                                        : cellStart(probe + tileSize) - object_.xofs);
    }

    Ground findGround() {
        if (object_.yvel < 0 || object_.width == 0)
            return Ground::Flat;
        const auto now = atLeastZero(foot());
        const auto next = atLeastZero(foot() + wholePixels(object_.yvel));
        if (!hasSlopeBit(now))
            return hasSlopeBit(next) ? Ground::Slope : Ground::Flat;
        if (cellStart(now) != cellStart(next)) {
            object_.yvel &= 0xFF;
            object_.tilestand &= 0xFF00;
        }
        return Ground::Slope;
    }

    void meetSlope() {
        const auto y = word(foot() + wholePixels(object_.yvel));
        const int step = wholePixels(object_.xvel);
        const auto x = word(centre() + (step == 0 ? 1 : step));
        const auto number = map_.numberAt(x, atLeastZero(y));
        const auto attribute = map_.attribute(number);
        const unsigned slope = word(attribute - tileFirstSlope);
        if (slope >= slopeAttributes)
            return meetFloor();
        if (slope >= slopeDepths.size())
            throw c::Fault(fmt::format("the tile at {}, {} has attribute {:X}, a slope that does not exist; "
                                       "slopes run from 20 to 25",
                                       x, y, attribute));
        const int column = x & withinCell;
        const int depth = slopeDepths[slope][map_.cell(number) & cellFlipX ? withinCell - column : column];
        if ((y & withinCell) < depth)
            return applyGravity();
        object_.tilestand = attribute;
        object_.yvel = 0;
        // The depth is added to the low byte alone, with no carry.
        const auto aboveCell = word(cellStart(y) - object_.yofs - object_.height);
        object_.ypos.setPixel(((aboveCell & 0xFF00) | ((aboveCell + depth) & 0xFF)) + 1);
    }

private:
    Word foot() const { return word(object_.top() + object_.height - 1); }
    Word centre() const { return word(object_.left() + object_.width / 2); }
    bool hasSlopeBit(Word y) { return (map_.attribute(map_.numberAt(centre(), y)) & tileFirstSlope) != 0; }

    void applyGravity() {
        if (physics_)
            object_.yvel =
                static_cast<std::int16_t>(std::min(asSigned(object_.yvel + physics_->gravity), fastestFall));
    }

    /// Reads the cells across the box into `tilesprop`, until one is wanted.
    bool findsAcross(Word y, auto isWanted) {
        const auto first = map_.numberAt(object_.left(), atLeastZero(y));
        const int count = cellsSpanned(object_.left(), object_.width);
        for (int cell = 0; cell < count; ++cell)
            if (isWanted(object_.tilesprop = map_.attribute(first + cell)))
                return true;
        return false;
    }

    void meetFloor() {
        const auto probe = word(object_.top() + object_.height + wholePixels(object_.yvel));
        const bool found = findsAcross(probe, [](Word tile) {
            return isSolid(tile) || tile == tileLadder || tile == tilePlate || tile == tileFire ||
                   tile == tileSpike;
        });
        if (!found) {
            object_.tilestand = 0;
            if (object_.tilesprop == 0 || (object_.action & actionClimb) == 0)
                applyGravity();
        } else if (object_.tilesprop == tileFire || object_.tilesprop == tileSpike) {
            object_.action = object_.tilesprop == tileFire ? actionBurn : actionDie;
        } else {
            object_.tilestand = object_.tilesprop;
            object_.yvel = 0;
            // On a cell's last row of pixels the `+ 1` lands a whole cell too low, as on the console.
            object_.ypos.setPixel(cellStart(probe + 1) - object_.yofs - object_.height);
        }
    }

    void meetCeiling() {
        object_.tilestand = 0;
        const auto probe = word(object_.top() + wholePixels(object_.yvel));
        if (findsAcross(probe, [](Word tile) { return isSolid(tile) || tile == tileLadder; }) &&
            isSolid(object_.tilesprop)) {
            object_.yvel = 0;
            object_.ypos.setPixel(cellStart(probe + tileSize) - object_.yofs);
        }
        applyGravity();
    }

    /// Applies friction. A speed that it brings to exactly 0 still counts as moving right.
    bool keepsMoving(bool goesRight) {
        if (object_.xvel == 0)
            return false;
        const int friction = physics_ ? physics_->friction : 0;
        const int speed = asSigned(object_.xvel + (goesRight ? -friction : friction));
        const bool moves = goesRight == (speed >= 0);
        object_.xvel = static_cast<std::int16_t>(moves ? speed : 0);
        return moves;
    }

    bool findsWall(TileMap::CellNumber number, int count, Ground ground) {
        if (count == 0)
            return false;
        // On a slope the foot's cell is left out. If that was the only one, the console's count wraps round.
        if (ground == Ground::Slope)
            count = count == 1 ? 0x10000 : count - 1;
        for (; count > 0; --count, number += map_.columns()) {
            if (isSolid(object_.tilebprop = map_.attribute(number)))
                return true;
            if (!map_.has(number))
                break;
        }
        return false;
    }

    Record& object_;
    TileMap& map_;
    const Physics* physics_;
};

bool reaches(Word start, Word size, Word point) {
    return !isNegative(start + size - point);
}

} // namespace

void collideWithMap(Record& object, TileMap& map, const Physics& physics) {
    Mover mover(object, map, &physics);
    mover.meetFloorOrCeiling();
    mover.meetWall(Ground::IgnoresSlopes);
}

void collideWithMapAndSlopes(Record& object, TileMap& map, const Physics& physics) {
    Mover mover(object, map, &physics);
    const auto ground = mover.findGround();
    mover.meetWall(ground);
    if (ground == Ground::Slope)
        mover.meetSlope();
    else
        mover.meetFloorOrCeiling();
}

void collideWithMapFromAbove(Record& object, TileMap& map, const Physics& physics) {
    object.xvel = slowed(object.xvel, physics.friction1D);
    object.yvel = slowed(object.yvel, physics.friction1D);
    Mover mover(object, map, nullptr);
    mover.meetFloorOrCeiling();
    mover.meetWall(Ground::IgnoresSlopes);
}

bool boxesMeet(const Record& first, const Record& second) {
    if (first.width == 0 || first.height == 0 || second.width == 0 || second.height == 0 ||
        isNegative(second.left()))
        return false;
    const auto left = atLeastZero(first.left());
    const auto top = atLeastZero(first.top());
    const bool across = left < second.left() ? reaches(left, first.width, second.left())
                                             : reaches(second.left(), second.width, left);
    return across && (top >= second.top() || reaches(top, first.height, second.top())) &&
           reaches(second.top(), second.height, top);
}

} // namespace diorama::opensnes
