#include "plugins/srb2/runtime/headroom.h"

#include "plugins/srb2/runtime/stock.h"

#include <algorithm>

namespace diorama::srb2 {
namespace {

/// An object's box, as far as it is in one sector.
struct Footprint {
    const Ground& ground;
    std::int32_t sector;
    Fixed x, y, radius;
    /// The edge of the sector that it lies across, if that is known.
    const Wall* wall = nullptr;

    Point cornerOn(const Slope& slope, Extreme extreme) const {
        const auto reach = (slope.rise > 0) == (extreme == Extreme::Highest) ? radius : -radius;
        return {x + (slope.uphill.x < 0 ? -reach : reach), y + (slope.uphill.y < 0 ? -reach : reach)};
    }

    /// Slides one of the wall's ends along it, to the box.
    Point clipped(const Wall& edge, Point end) const {
        const auto pull = [&](Fixed& along, Fixed centre, Fixed& aside, Fixed gradient) {
            if (const auto excess = magnitude(along - centre) - radius; excess > 0) {
                const auto sign = along < centre ? 1 : -1;
                along += sign * excess;
                aside += sign * fixedMul(excess, gradient);
            }
        };
        pull(end.x, x, end.y, fixedDiv(edge.dy, edge.dx));
        pull(end.y, y, end.x, fixedDiv(edge.dx, edge.dy));
        return end;
    }

    Fixed heightAlong(const Wall& edge, const Slope& slope, Extreme extreme) const {
        const auto from = clipped(edge, {edge.x, edge.y});
        const auto to = clipped(edge, {edge.x + edge.dx, edge.y + edge.dy});
        const auto first = slope.heightAt(from.x, from.y);
        const auto second = slope.heightAt(to.x, to.y);
        return extreme == Extreme::Highest ? std::max(first, second) : std::min(first, second);
    }

    Fixed heightOn(const Slope& slope, Extreme extreme) const {
        if (const auto corner = cornerOn(slope, extreme); ground.isInside(sector, corner.x, corner.y))
            return slope.heightAt(corner.x, corner.y);
        return wall ? heightAlong(*wall, slope, extreme) : slope.heightAt(x, y);
    }

    Fixed heightOf(const Surface& surface, Extreme extreme) const {
        return surface.slope == none ? surface.height
                                     : heightOn(*ground.relief().slope(surface.slope), extreme);
    }

    Headroom bare() const {
        const auto& room = ground.relief().room(sector);
        const auto floor = heightOf(room.floor, Extreme::Highest);
        return {floor,
                heightOf(room.ceiling, Extreme::Lowest),
                floor,
                fixedMin,
                room.floor.slope,
                room.ceiling.slope};
    }
    Heights extentOf(const Slab& slab) const {
        return {heightOf(slab.bottom, Extreme::Lowest), heightOf(slab.top, Extreme::Highest)};
    }
};

/// Whether the feet are nearer than the head to the slab's middle.
bool isUnderfoot(const Heights& slab, Fixed feet, Fixed head) {
    const auto middle = slab.floor + (slab.ceiling - slab.floor) / 2;
    return magnitude(feet - middle) < magnitude(head - middle);
}

void narrowBySlabs(const Footprint& side, const Mobj& object, Headroom& room) {
    for (const auto& slab : side.ground.relief().room(side.sector).slabs) {
        if (!slab.blocks(object.isPlayer))
            continue;
        const auto extent = side.extentOf(slab);
        const auto [bottom, top] = extent;
        const bool isFloor = isUnderfoot(extent, object.pos.z, object.top());
        // One that is open both ways still has sides.
        if ((slab.flags & (Slab::OpenAbove | Slab::OpenBelow)) ==
            (isFloor ? Slab::OpenAbove : Slab::OpenBelow))
            continue;
        if (isFloor && top > room.floor)
            std::tie(room.floor, room.floorSlope) = std::pair(top, slab.top.slope);
        else if (isFloor)
            room.lowestFloor = std::max(room.lowestFloor, top);
        else if (bottom < room.ceiling)
            std::tie(room.ceiling, room.ceilingSlope) = std::pair(bottom, slab.bottom.slope);
        else
            room.highestCeiling = std::min(room.highestCeiling, bottom);
    }
}

} // namespace

Headroom headroomAt(const Ground& ground, const Mobj& object, std::int32_t sector, Fixed x, Fixed y) {
    const Footprint here{ground, sector, x, y, object.radius};
    auto room = here.bare();
    for (const auto& slab : ground.relief().room(here.sector).slabs) {
        const bool isSkimmed = object.type == mt::skim && slab.has(Slab::Water);
        if (!isSkimmed && !slab.blocks(object.isPlayer))
            continue;
        const auto extent = here.extentOf(slab);
        if (isUnderfoot(extent, object.pos.z, object.top())) {
            if (extent.ceiling > room.floor && !slab.has(Slab::OpenAbove)) {
                room.floor = room.lowestFloor = extent.ceiling;
                room.floorSlope = slab.top.slope;
            }
        } else if (extent.floor < room.ceiling && !slab.has(Slab::OpenBelow) && !isSkimmed) {
            room.ceiling = room.highestCeiling = extent.floor;
            room.ceilingSlope = slab.bottom.slope;
        }
    }
    return room;
}

Headroom headroomAcross(const Ground& ground, const Wall& wall, const Mobj& object, Fixed x, Fixed y) {
    const Footprint frontSide{ground, wall.front, x, y, object.radius, &wall};
    const Footprint backSide{ground, wall.back, x, y, object.radius, &wall};
    const auto front = frontSide.bare();
    const auto back = backSide.bare();
    const auto& step = front.floor > back.floor ? front : back;
    const auto& lintel = front.ceiling < back.ceiling ? front : back;
    Headroom room{step.floor,
                  lintel.ceiling,
                  std::min(front.floor, back.floor),
                  std::max(front.ceiling, back.ceiling),
                  step.floorSlope,
                  lintel.ceilingSlope};
    narrowBySlabs(frontSide, object, room);
    narrowBySlabs(backSide, object, room);
    return room;
}

void meetSlabs(const Ground& ground, Mobj& object) {
    const Footprint here{ground, object.sector, object.pos.x, object.pos.y, object.radius};
    const bool isFalling = object.mom.z * object.up() < 0;
    for (const auto& slab : ground.relief().room(object.sector).slabs) {
        if (!slab.blocks(object.isPlayer))
            continue;
        const auto extent = here.extentOf(slab);
        if (!isUnderfoot(extent, object.pos.z, object.top())) {
            if (!slab.has(Slab::OpenBelow) && !(isFalling && slab.has(Slab::OpenAbove)))
                object.ceilingz = std::min(object.ceilingz, extent.floor);
        } else if (!slab.has(Slab::OpenAbove) && !(isFalling && slab.has(Slab::OpenBelow))) {
            object.floorz = std::max(object.floorz, extent.ceiling);
        }
    }
}

Fixed heightWithin(const Ground& ground, const Surface& surface, const Mobj& object, Extreme extreme) {
    const auto* slope = ground.relief().slope(surface.slope);
    if (!slope)
        return surface.height;
    const Footprint here{ground, object.sector, object.pos.x, object.pos.y, object.radius};
    if (const auto corner = here.cornerOn(*slope, extreme);
        ground.isInside(object.sector, corner.x, corner.y))
        return slope->heightAt(corner.x, corner.y);
    const bool wantsHighest = extreme == Extreme::Highest;
    auto height = wantsHighest ? fixedMin : fixedMax;
    for (const auto line : ground.relief().room(object.sector).lines)
        if (const auto& wall = ground.wall(line); wall.crosses(Box::around(here.x, here.y, here.radius))) {
            const auto along = here.heightAlong(wall, *slope, extreme);
            height = wantsHighest ? std::max(height, along) : std::min(height, along);
        }
    return height;
}

Fixed floorUnder(const Ground& ground, const Point& feet, Fixed height) {
    const auto& relief = ground.relief();
    const auto& room = relief.room(ground.sectorAt(feet.x, feet.y));
    auto floor = relief.heightAt(room.floor, feet.x, feet.y);
    for (const auto& slab : room.slabs)
        if (const auto extent = ground.extentOf(slab, feet.x, feet.y);
            slab.has(Slab::Solid) && !slab.has(Slab::Water) && isUnderfoot(extent, feet.z, feet.z + height))
            floor = std::max(floor, extent.ceiling);
    return floor;
}

} // namespace diorama::srb2
