#include "plugins/sm64/calls/call_table.h"
#include "plugins/sm64/calls/helpers.h"
#include "plugins/sm64/surfaces/surfaces.h"

#include <algorithm>

namespace diorama::sm64 {
namespace {

struct WallCollisionData {
    Vec3f position;
    float offsetY, radius;
    std::int16_t unused, numWalls;
    std::array<GuestPtr<Surface>, 4> walls;
};

float report(Host& host, const SurfaceHit& hit, GuestPtr<Surface>& surface) {
    surface = pointerTo(host, hit.surface);
    return hit.height;
}

int collideWithWalls(Host& host, WallCollisionData& data) {
    const auto hits = findWalls(host, data.position, data.offsetY, data.radius);
    data.position = hits.position;
    data.numWalls = narrowed(hits.remembered());
    for (int wall = 0; wall < hits.remembered(); ++wall)
        data.walls[wall] = pointerTo(host, hits.walls[wall]);
    return hits.count;
}

float findFloorGeometry(Host& host, float x, float y, float z, c::Address& result) {
    const auto floor = findFloor(host, {x, y, z});
    auto& geometry = host.ram.surfaces.floorGeometry;
    result = floor.surface ? host.pointerTo(geometry).address : 0;
    if (floor.surface) {
        std::ranges::copy(floor.surface->normal, geometry.begin() + 4);
        geometry.back() = floor.surface->originOffset;
    }
    return floor.height;
}

const Surface* updateFloorHeight(Host& host, Object& o) {
    const auto floor = findFloor(host, placeOf(o));
    o.oFloorHeight = floor.height;
    return floor.surface;
}

void alignWithFloor(Host& host, Object& o) {
    if (const auto* floor = findFloor(host, placeOf(o)).surface) {
        o.transform = alignedWithNormal(floor->normal, placeOf(o), narrowed(o.oFaceAngleYaw));
        o.header.gfx.throwMatrix = host.pointerTo(o.transform);
    }
}

/// On a floor of no room, he counts as being in the one that was last asked about.
bool isMarioInRoom(Host& host, std::int16_t room) {
    if (host.ram.marioCurrentRoom != 0)
        host.world.calls.lastKnownRoom = host.ram.marioCurrentRoom;
    return room == host.world.calls.lastKnownRoom;
}

} // namespace

void findRoom(Host& host, Object& object) {
    if (!host.world.surfaces.hasRooms) {
        object.oRoom = -1;
        return;
    }
    auto floor = findFloor(host, placeOf(object));
    // A floor of no room, such as a platform, lies over the one that counts.
    if (floor.surface && floor.surface->room == 0)
        floor = findFloor(host, {object.oPosX, floor.height - 100, object.oPosZ});
    if (floor.surface)
        object.oRoom = floor.surface->room;
}

void findMarioRoom(Host& host) {
    if (!host.world.surfaces.hasRooms || !host.ram.marioObject)
        return;
    if (const auto* floor = findFloor(host, placeOf(marioOf(host)), true).surface)
        host.ram.marioCurrentRoom = floor->room;
}

void showIfMarioIsInRoom(Host& host, Object& object) {
    auto& ram = host.ram;
    if (object.oRoom == -1 || ram.marioCurrentRoom == 0)
        return;
    const auto [left, right] = ram.doorAdjacentRooms[static_cast<std::uint8_t>(ram.marioCurrentRoom)];
    const auto isHere = object.oRoom == ram.marioCurrentRoom || object.oRoom == left || object.oRoom == right;
    setRendered(object, isHere);
    setBits(object.activeFlags, active_bit::inDifferentRoom, !isHere);
    ++(isHere ? ram.numRoomedObjectsInMarioRoom : ram.numRoomedObjectsNotInMarioRoom);
}

void addSurfaceCalls(CallTable& table) {
    table.add("find_floor", [](Host& host, float x, float y, float z, GuestPtr<Surface>& floor) {
        return report(host, findFloor(host, {x, y, z}), floor);
    });
    table.add("find_ceil", [](Host& host, float x, float y, float z, GuestPtr<Surface>& ceiling) {
        return report(host, findCeiling(host, {x, y, z}), ceiling);
    });
    table.add("find_floor_height",
              [](Host& host, float x, float y, float z) { return findFloor(host, {x, y, z}).height; });
    table.add("find_floor_height_and_data", findFloorGeometry);
    table.add("find_water_level", findWaterLevel);
    table.add("find_poison_gas_level", findGasLevel);
    table.add("find_wall_collisions", collideWithWalls);
    table.add("f32_find_wall_collision",
              [](Host& host, float& x, float& y, float& z, float offsetY, float radius) {
                  const auto hits = findWalls(host, {x, y, z}, offsetY, radius);
                  x = hits.position[0];
                  z = hits.position[2];
                  return hits.count;
              });
    table.add("obj_find_wall_displacement",
              [](Host& host, Vec3f& push, float x, float y, float z, float radius) {
                  const auto hits = findWalls(host, {x, y, z}, 10, radius);
                  if (hits.count != 0)
                      push = difference(hits.position, {x, y, z});
                  return hits.count != 0;
              });
    table.current("cur_obj_update_floor_height", updateFloorHeight);
    table.current("cur_obj_update_floor_height_and_get_floor", updateFloorHeight);
    table.current("cur_obj_align_gfx_with_floor", alignWithFloor);
    table.current("load_object_collision_model", loadObjectCollision);
    table.add("obj_set_collision_data", [](Object& o, c::Address data) { o.collisionData = data; });
    table.current("apply_platform_displacement",
                  [](Host& host, Object& o, bool isMario, const Object& platform) {
                      if (isMario)
                          carryMario(host, platform);
                      else
                          moveTo(o, displacedBy(platform, placeOf(o)));
                  });
    table.current("bhv_init_room", findRoom);
    table.current("cur_obj_enable_rendering_if_mario_in_room", showIfMarioIsInRoom);
    table.add("current_mario_room_check", isMarioInRoom);
}

} // namespace diorama::sm64
