// Lines of sight, past walls, steps, slopes and 3D floors.
#include "plugins/srb2/runtime/ground.h"

#include <algorithm>

namespace diorama::srb2 {
namespace {

/// Sight works in whole units, and has a third answer for a point on the line.
int coarseSide(const Segment& line, Fixed x, Fixed y) {
    const auto offsetX = x - line.x;
    const auto offsetY = y - line.y;
    if (line.dx == 0 || line.dy == 0)
        return (line.dx == 0 ? offsetX : offsetY) == 0 ? 0 : line.isBehind(x, y) ? 1 : -1;
    const auto order = (offsetY >> 16) * (line.dx >> 16) <=> (line.dy >> 16) * (offsetX >> 16);
    return order < 0 ? -1 : order > 0;
}

bool separatesEnds(const Segment& line, const Segment& other) {
    return coarseSide(line, other.x, other.y) != coarseSide(line, other.x + other.dx, other.y + other.dy);
}

bool isOpaque(const Slab& slab, std::uint32_t part) {
    return slab.has(part) && !slab.has(Slab::Translucent);
}

/// What still shows of the target, as heights from the eye at the far end. Each edge can only narrow it.
struct View {
    const Ground& ground;
    Segment ray;
    Fixed eye, lowest, highest;

    bool passes(const Wall& wall, Fixed part) {
        const auto x = ray.x + fixedMul(ray.dx, part);
        const auto y = ray.y + fixedMul(ray.dy, part);
        const auto front = ground.heights(wall.front, x, y);
        const auto back = ground.heights(wall.back, x, y);
        const Heights gap{std::max(front.floor, back.floor), std::min(front.ceiling, back.ceiling)};
        if (front.floor != back.floor)
            lowest = std::max(lowest, fixedDiv(gap.floor - eye, part));
        if (front.ceiling != back.ceiling)
            highest = std::min(highest, fixedDiv(gap.ceiling - eye, part));
        for (const auto sector : {wall.front, wall.back})
            for (const auto& slab : ground.relief().room(sector).slabs)
                if (const auto [bottom, top] = ground.extentOf(slab, x, y);
                    isOpaque(slab, Slab::ShowsSides) && fixedDiv(top - eye, part) >= highest &&
                    fixedDiv(bottom - eye, part) <= lowest)
                    return false;
        return (front.floor == back.floor && front.ceiling == back.ceiling) ||
               (gap.floor < gap.ceiling && lowest < highest);
    }
};

/// Within one sector.
bool isCutByPlanes(const Ground& ground, const Slab& slab, const Point& eye, const Point& feet,
                   Fixed height) {
    const auto near = ground.extentOf(slab, eye.x, eye.y);
    const auto far = ground.extentOf(slab, feet.x, feet.y);
    const auto parts = [&](Fixed atEye, Fixed atTarget) {
        return eye.z >= atEye ? feet.z + height < atTarget : feet.z >= atTarget;
    };
    const bool cutsTop = parts(near.ceiling, far.ceiling);
    const bool cutsBottom = parts(near.floor, far.floor);
    return isOpaque(slab, Slab::ShowsPlanes) &&
           (slab.has(Slab::Solid) ? cutsTop && cutsBottom : cutsTop || cutsBottom);
}

} // namespace

bool Ground::isInSight(const Point& eye, const Point& feet, Fixed height) const {
    const Segment ray{eye.x, eye.y, feet.x - eye.x, feet.y - eye.y};
    const auto reach = ray.bounds();
    // In the game two objects in one subsector always see each other, and a convex sector is usually one.
    if (const auto sector = relief_->hasSlabs ? sectorAt(eye.x, eye.y) : none;
        sector != none && !traits(sector).isConvex && sector == sectorAt(feet.x, feet.y))
        for (const auto& slab : relief_->room(sector).slabs)
            if (isCutByPlanes(*this, slab, eye, feet, height))
                return false;
    View view{*this, ray, eye.z, feet.z - eye.z, feet.z - eye.z + height};
    // A 3D floor need only hide what the nearer edges leave, so with any of those the order counts.
    std::vector<std::pair<Fixed, const Wall*>> crossings;
    const auto letsThrough = [&](const Wall* wall) {
        const auto& box = wall->box;
        if (box.left > reach.right || box.right < reach.left || box.bottom > reach.top ||
            box.top < reach.bottom || !separatesEnds(ray, *wall) || !separatesEnds(*wall, ray))
            return true;
        if (wall->back == none || !(wall->flags & Line::TwoSided))
            return false;
        if (relief_->hasSlabs)
            crossings.emplace_back(ray.crossing(*wall), wall);
        return relief_->hasSlabs || view.passes(*wall, ray.crossing(*wall));
    };
    if (!everyCellAlong(ray, [&](int at) { return std::ranges::all_of(wallsIn(at), letsThrough); }))
        return false;
    std::ranges::sort(crossings);
    return std::ranges::all_of(
        crossings, [&](const auto& crossing) { return view.passes(*crossing.second, crossing.first); });
}

} // namespace diorama::srb2
