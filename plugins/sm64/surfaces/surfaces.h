// The game's surface collision. Whatever overflows one of its limits throws a `c::Fault`.
#pragma once

#include "core/geometry/mesh.h"
#include "plugins/sm64/surfaces/state.h"

#include <functional>
#include <span>

namespace diorama::sm64 {

struct Host;

/// Gets the address of the count that follows `COL_SPECIAL_INIT`, and returns the address after the last
/// object.
using SpecialObjectLoader = std::function<c::Address(c::Address)>;

/// `collision` and `rooms` may be 0. Special objects are created as they are met, as in the game. `blocks`
/// come where an export puts them: after the triangles, and before all else.
void loadLevelCollision(Host& host, c::Address collision, c::Address rooms, std::span<const Triangle> blocks,
                        const SpecialObjectLoader& loadSpecialObjects);
/// Does nothing while time is stopped.
void clearObjectSurfaces(Host& host);
void loadObjectCollision(Host& host, Object& object);
/// Of the objects that load theirs only once. Does nothing while time is stopped.
void loadKeptCollision(Host& host);

struct SurfaceHit {
    float height = 0;
    const Surface* surface = nullptr;
};

SurfaceHit findFloor(Host& host, const Vec3f& point, bool includeIntangible = false);
SurfaceHit findCeiling(Host& host, const Vec3f& point);
float findWaterLevel(Host& host, float x, float z);
float findGasLevel(Host& host, float x, float z);

struct WallHits {
    /// The point, pushed out of them all.
    Vec3f position{};
    int count = 0;
    /// The first four.
    std::array<const Surface*, 4> walls{};

    int remembered() const { return std::min<int>(count, 4); }
};

WallHits findWalls(Host& host, const Vec3f& point, float offsetY, float radius);

/// Null for null.
c::GuestPtr<Surface> pointerTo(Host& host, const Surface* surface);

/// Where a platform's motion in this frame takes a point that rides it.
Vec3f displacedBy(const Object& platform, Vec3f point);
void carryMario(Host& host, const Object& platform);
/// Step 3 of a frame. Does nothing while time is stopped.
void moveMarioWithPlatform(Host& host);
/// Step 7 of a frame.
void findMarioPlatform(Host& host);

/// The triangles that objects have added in this frame. Null if there are none.
SharedMesh objectSurfaceMesh(const SurfaceRam& ram, const SurfaceGrid& grid);

} // namespace diorama::sm64
