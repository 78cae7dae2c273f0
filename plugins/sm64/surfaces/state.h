// The level's collision, as plain data.
#pragma once

#include "core/c/vm/value.h"
#include "plugins/sm64/calls/maths.h"

namespace diorama::sm64 {

struct Object;

constexpr int surfaceLimit = 2300;
constexpr int cellEntryLimit = 7000;
constexpr int modelVertexLimit = 200;
constexpr int waterBoxLimit = 20;
constexpr int levelBoundary = 8192;
constexpr int cellsPerSide = 16;

/// The heights that a query gives when it finds nothing.
constexpr float noFloor = -11000;
constexpr float noCeiling = 20000;
/// Behaviours take anything below this for no floor.
constexpr float lowestFloor = -10000;

/// `struct Surface`.
struct Surface {
    std::int16_t type, force;
    std::int8_t flags, room;
    std::int16_t lowerY, upperY;
    std::array<Vec3s, 3> vertices;
    Vec3f normal;
    float originOffset;
    c::GuestPtr<Object> object;
};
static_assert(sizeof(Surface) == 0x30);

struct WaterBox {
    std::int16_t id, lowX, lowZ, highX, highZ, height;
};

/// The part in guest memory, since behaviours hold pointers into it. `EngineRam::surfaces`.
struct SurfaceRam {
    std::array<Surface, surfaceLimit> pool;
    /// `gEnvironmentRegions` points here, and behaviours move the water through it.
    std::int16_t waterBoxCount;
    std::array<WaterBox, waterBoxLimit> waterBoxes;
    std::int16_t padding;
    /// `struct FloorGeometry`: four unused numbers, the normal and the origin offset.
    std::array<float, 8> floorGeometry;
    /// `sObjFloor`, and the matrix that tilts an object to it: both from the last `object_step`.
    c::GuestPtr<Surface> stepFloor;
    Mat4 slopeMatrix;
};

/// The part that only the engine sees. `World::surfaces`.
struct SurfaceGrid {
    /// 0 for none, otherwise 1 + an index into `entries`.
    using Link = std::uint16_t;
    struct Entry {
        std::uint16_t surface = 0;
        Link next = 0;
    };
    /// For each cell, its floors, ceilings and walls.
    using Cells = std::array<std::array<Link, 3>, cellsPerSide * cellsPerSide>;

    Cells level{}, objects{};
    std::array<Entry, cellEntryLimit> entries{};
    std::uint16_t surfaceCount = 0, entryCount = 0;
    std::uint16_t levelSurfaceCount = 0, levelEntryCount = 0;
    std::uint32_t hasRooms = 0;
};

} // namespace diorama::sm64
