// Finds floors, ceilings, walls and water. Each query looks in one cell, and the first match wins.
#include "plugins/sm64/calls/access.h"
#include "plugins/sm64/surfaces/grid.h"
#include "plugins/sm64/surfaces/surfaces.h"

namespace diorama::sm64 {
namespace {

/// How far a point may be on the wrong side of a floor or a ceiling.
constexpr float reach = 78;

/// Negative outside the level.
int cellAt(int x, int z) {
    if (std::abs(x) >= levelBoundary || std::abs(z) >= levelBoundary)
        return -1;
    return (z + levelBoundary) / cellSize * cellsPerSide + (x + levelBoundary) / cellSize;
}

/// The first surface of a list that `accepts` returns true for.
const Surface* search(const Host& host, SurfaceGrid::Link link, const auto& accepts) {
    while (link != 0) {
        const auto& entry = host.world.surfaces.entries[link - 1];
        if (const auto& surface = host.ram.surfaces.pool[entry.surface]; accepts(surface))
            return &surface;
        link = entry.next;
    }
    return nullptr;
}

bool isSolid(const Host& host, const Surface& surface) {
    return host.ram.checkingSurfaceCollisionsForCamera ? !(surface.flags & surface_bit::noCameraCollision)
                                                       : surface.type != surface_kind::cameraBoundary;
}

/// Seen from above, a ceiling winds the other way. One branch for the three edges, since none can be
/// foreseen.
bool covers(const Surface& surface, int x, int z, Facing facing) {
    const auto isInside = [&](const Vec3s& from, const Vec3s& to) {
        const auto side = wrapped(std::int64_t{from[2] - z} * (to[0] - from[0]) -
                                  std::int64_t{from[0] - x} * (to[2] - from[2]));
        return facing == Floors ? side >= 0 : side <= 0;
    };
    const auto& [a, b, c] = surface.vertices;
    return (int{isInside(a, b)} & int{isInside(b, c)} & int{isInside(c, a)}) != 0;
}

/// A miss leaves the hit's height as it was.
template <Facing facing>
void findOver(const Host& host, SurfaceGrid::Link list, const Vec3i& point, SurfaceHit& hit) {
    const auto x = static_cast<float>(point[0]), y = static_cast<float>(point[1]);
    const auto z = static_cast<float>(point[2]);
    hit.surface = search(host, list, [&](const Surface& surface) {
        if (!covers(surface, point[0], point[2], facing) || !isSolid(host, surface) || surface.normal[1] == 0)
            return false;
        const auto height =
            -(x * surface.normal[0] + surface.normal[2] * z + surface.originOffset) / surface.normal[1];
        if (facing == Floors ? y < height - reach : y > height + reach)
            return false;
        hit.height = height;
        return true;
    });
}

Vec3i wholeUnits(const Vec3f& point) {
    return {truncated16(point[0]), truncated16(point[1]), truncated16(point[2])};
}

/// The wall is flattened along X or Z, whichever it faces more.
bool isOppositeWall(const Surface& wall, const Vec3f& point) {
    const bool facesX = wall.flags & surface_bit::xProjection;
    const auto project = [&](const Vec3f& v) { return std::pair{facesX ? -v[2] : v[0], v[1]}; };
    const auto [u, v] = project(point);
    for (int corner = 0; corner < 3; ++corner) {
        const auto [fromU, fromV] = project(toFloats(wall.vertices[corner]));
        const auto [toU, toV] = project(toFloats(wall.vertices[corner == 2 ? 0 : corner + 1]));
        const auto side = (fromV - v) * (toU - fromU) - (fromU - u) * (toV - fromV);
        if (wall.normal[facesX ? 0 : 2] > 0 ? side > 0 : side < 0)
            return false;
    }
    return true;
}

bool passesGrates(const Host& host) {
    constexpr std::uint32_t vanishCap = 2;
    const auto& ram = host.ram;
    if (ram.checkingSurfaceCollisionsForCamera || !ram.currentObject)
        return false;
    return (host.current().activeFlags & active_bit::moveThroughGrate) ||
           (ram.currentObject == ram.marioObject && (ram.mario.flags & vanishCap));
}

/// Every wall of one list is measured from the same start.
void pushOut(const Host& host, SurfaceGrid::Link list, float offsetY, float radius, WallHits& hits) {
    const Vec3f start{hits.position[0], hits.position[1] + offsetY, hits.position[2]};
    search(host, list, [&](const Surface& wall) {
        if (start[1] < wall.lowerY || start[1] > wall.upperY)
            return false;
        const auto distance = dot(wall.normal, start) + wall.originOffset;
        if (std::abs(distance) > radius || !isOppositeWall(wall, start) || !isSolid(host, wall) ||
            (wall.type == surface_kind::grate && passesGrates(host)))
            return false;
        for (const auto axis : {0, 2})
            hits.position[axis] += wall.normal[axis] * (radius - distance);
        if (hits.count < std::ssize(hits.walls))
            hits.walls[hits.count] = &wall;
        ++hits.count;
        return false;
    });
}

float findBoxLevel(const Host& host, float x, float z, bool (*isWanted)(int id)) {
    const auto table = host.ram.environmentRegions;
    const int count = table != 0 ? host.memory.peek<std::int16_t>(table) : 0;
    for (int index = 0; index < count; ++index) {
        const auto box = host.memory.peek<WaterBox>(table + 2 + index * sizeof(WaterBox));
        if (isWanted(box.id) && box.lowX < x && x < box.highX && box.lowZ < z && z < box.highZ)
            return box.height;
    }
    return noFloor;
}

} // namespace

SurfaceHit findFloor(Host& host, const Vec3f& point, bool includeIntangible) {
    auto whole = wholeUnits(point);
    const auto cell = cellAt(whole[0], whole[2]);
    SurfaceHit level{noFloor}, objects{noFloor};
    if (cell < 0)
        return level;
    const auto& grid = host.world.surfaces;
    findOver<Floors>(host, grid.objects[cell][Floors], whole, objects);
    findOver<Floors>(host, grid.level[cell][Floors], whole, level);
    includeIntangible |= std::exchange(host.ram.findFloorIncludeSurfaceIntangible, 0) != 0;
    if (!includeIntangible && level.surface && level.surface->type == surface_kind::intangible) {
        whole[1] = truncated(level.height - 200);
        findOver<Floors>(host, grid.level[cell][Floors], whole, level);
    }
    return objects.height > level.height ? objects : level;
}

SurfaceHit findCeiling(Host& host, const Vec3f& point) {
    const auto whole = wholeUnits(point);
    const auto cell = cellAt(whole[0], whole[2]);
    SurfaceHit level{noCeiling}, objects{noCeiling};
    if (cell < 0)
        return level;
    findOver<Ceilings>(host, host.world.surfaces.objects[cell][Ceilings], whole, objects);
    findOver<Ceilings>(host, host.world.surfaces.level[cell][Ceilings], whole, level);
    return objects.height < level.height ? objects : level;
}

WallHits findWalls(Host& host, const Vec3f& point, float offsetY, float radius) {
    WallHits hits{point};
    if (const auto cell = cellAt(truncated16(point[0]), truncated16(point[2])); cell >= 0)
        for (const auto* cells : {&host.world.surfaces.objects, &host.world.surfaces.level})
            pushOut(host, (*cells)[cell][Walls], offsetY, std::min(radius, 200.0F), hits);
    return hits;
}

float findWaterLevel(Host& host, float x, float z) {
    return findBoxLevel(host, x, z, [](int id) { return id < 50; });
}

float findGasLevel(Host& host, float x, float z) {
    return findBoxLevel(host, x, z, [](int id) { return id >= 50 && id % 10 == 0; });
}

GuestPtr<Surface> pointerTo(Host& host, const Surface* surface) {
    return surface ? host.pointerTo(*surface) : GuestPtr<Surface>{};
}

} // namespace diorama::sm64
