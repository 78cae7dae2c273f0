// The floor and the ceiling that an object's box has, with slopes and 3D floors.
#pragma once

#include "plugins/srb2/runtime/ground.h"
#include "plugins/srb2/runtime/world.h"

namespace diorama::srb2 {

struct Headroom {
    Fixed floor = 0, ceiling = 0;
    /// What an object could drop to from here, and what it could upside down.
    Fixed lowestFloor = 0, highestCeiling = fixedMin;
    std::int32_t floorSlope = none, ceilingSlope = none;
};

/// Were the object at this point, which is in this sector.
Headroom headroomAt(const Ground& ground, const Mobj& object, std::int32_t sector, Fixed x, Fixed y);
/// Where its box would lie across a wall with two sides.
Headroom headroomAcross(const Ground& ground, const Wall& wall, const Mobj& object, Fixed x, Fixed y);
/// Before it moves up or down: narrows `floorz` and `ceilingz` to the 3D floors at its centre.
void meetSlabs(const Ground& ground, Mobj& object);

enum class Extreme : std::uint8_t { Lowest, Highest };
/// Of a surface, over all of the object's box that is inside its own sector.
Fixed heightWithin(const Ground& ground, const Surface& surface, const Mobj& object, Extreme extreme);

/// The highest floor or solid 3D floor under something of this height.
Fixed floorUnder(const Ground& ground, const Point& feet, Fixed height);

} // namespace diorama::srb2
