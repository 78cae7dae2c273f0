// The physics of `cur_obj_move_standard`: gravity is negative, and the results go to `oMoveFlags`.
#include "plugins/sm64/calls/call_table.h"
#include "plugins/sm64/calls/helpers.h"
#include "plugins/sm64/surfaces/surfaces.h"

#include <algorithm>

namespace diorama::sm64 {
namespace {

using namespace move_bit;

bool isAsleep(const Object& o) {
    return o.activeFlags & (active_bit::farAway | active_bit::inDifferentRoom);
}

/// The game's degree is 182, a little short.
float flatnessOf(int degrees) {
    return coss(degrees * 182);
}

const Vec3f& normalOf(const SurfaceHit& floor) {
    if (!floor.surface)
        throw c::Fault("the game crashes here: there is a SURFACE_INTANGIBLE floor with no floor under it");
    return floor.surface->normal;
}

SurfaceHit floorAhead(Host& host, const Object& o) {
    return findFloor(host, {o.oPosX + o.oVelX, o.oPosY, o.oPosZ + o.oVelZ});
}

float dragged(float speed, float strength) {
    const auto left = std::abs(speed) - static_cast<float>(speed * speed * (strength * 0.0001));
    return left < 0.001 ? 0 : std::copysign(left, speed);
}

bool leadsToAnotherRoom(const Object& o, const Surface* floor) {
    constexpr int roomOpenToAll = 18;
    return floor && o.oRoom != -1 && floor->room != o.oRoom && floor->room != 0 &&
           floor->room != roomOpenToAll;
}

void moveSideways(Host& host, Object& o, float leastFlatness, bool avoidsEdges) {
    const auto floor = floorAhead(host, o);
    clearBits(o.oMoveFlags, hitEdge);
    if (leadsToAnotherRoom(o, floor.surface))
        return;
    const auto rise = floor.height - o.oFloorHeight;
    const auto climbs = rise >= 5;
    const auto isSteep = [&] { return normalOf(floor)[1] <= leastFlatness; };
    const auto isLedge = rise < -50 && (o.oMoveFlags & onGround);
    if (floor.height < lowestFloor || (!climbs && avoidsEdges && (isLedge || isSteep()))) {
        o.oMoveFlags |= hitEdge;
    } else if (!climbs || !isSteep() || o.oPosY > floor.height) {
        o.oPosX += o.oVelX;
        o.oPosZ += o.oVelZ;
    }
}

void settleOnLand(Object& o, float bounciness) {
    const auto was = o.oMoveFlags;
    clearBits(o.oMoveFlags, bounce | anyWater);
    if (o.oPosY >= o.oFloorHeight) {
        clearBits(o.oMoveFlags, anyGround);
        o.oMoveFlags |= was & onGround ? leftGround : 0;
        return;
    }
    // The first frame of contact counts as landing, and the second as being on the ground.
    if (!(was & onGround))
        o.oMoveFlags ^= was & landed ? anyGround : landed;
    o.oPosY = o.oFloorHeight;
    o.oVelY *= o.oVelY < 0 ? bounciness : 1;
    setBits(o.oMoveFlags, bounce, o.oVelY > 5);
}

void settleInWater(Object& o, float waterLevel) {
    const auto isBelowFloor = o.oPosY < o.oFloorHeight;
    clearBits(o.oMoveFlags, enteredWater);
    if (o.oPosY < waterLevel) {
        const auto drag = static_cast<float>(std::sqrt(o.oVelY * o.oVelY) * (o.oDragStrength * 7) / 100.0);
        o.oVelY += o.oVelY > 0 ? -drag : drag;
        o.oMoveFlags |= isBelowFloor ? underwaterOnGround : underwaterOffGround;
    } else {
        clearBits(o.oMoveFlags, anyWater);
        if (!isBelowFloor) {
            o.oPosY = waterLevel;
            o.oVelY = 0;
            o.oMoveFlags |= atWaterSurface;
        }
    }
    if (isBelowFloor)
        o.oPosY = o.oFloorHeight;
}

/// True if it was heading into the last wall that it touched.
bool leaveWalls(Host& host, Object& o) {
    if (o.oWallHitboxRadius <= 0.1)
        return false;
    const auto whole = toFloats({truncated16(o.oPosX), truncated16(o.oPosY), truncated16(o.oPosZ)});
    const auto hits = findWalls(host, whole, 10, o.oWallHitboxRadius);
    if (hits.count == 0)
        return false;
    moveTo(o, hits.position);
    o.oWallAngle = yawOf(hits.walls[hits.remembered() - 1]->normal);
    return angleBetween(o.oWallAngle, o.oMoveAngleYaw) > 0x4000;
}

void noteFloor(Host& host, Object& o) {
    const auto [height, floor] = findFloor(host, placeOf(o));
    o.oFloorHeight = height;
    o.oFloor = pointerTo(host, floor);
    o.oFloorType = floor ? floor->type : std::int16_t{0};
    o.oFloorRoom = floor ? floor->room : std::int8_t{0};
    setBits(o.oMoveFlags, aboveLava, o.oFloorType == surface_kind::burning);
    setBits(o.oMoveFlags, aboveDeathBarrier, o.oFloorType == surface_kind::deathPlane);
    o.oMoveFlags |= o.oPosY > height ? inAir : 0;
}

/// The level's edge and a slope of over 60 degrees both count as walls.
bool facesBarrier(Host& host, Object& o) {
    if (o.oForwardVel == 0)
        return false;
    const auto floor = floorAhead(host, o);
    if (floor.height < lowestFloor) {
        o.oWallAngle = wrapped(std::int64_t{o.oMoveAngleYaw} + 0x8000);
        return true;
    }
    const auto isBarrier =
        normalOf(floor)[1] < flatnessOf(60) && floor.height > std::max(o.oFloorHeight, o.oPosY);
    if (isBarrier)
        o.oWallAngle = yawOf(normalOf(floor));
    return isBarrier;
}

void moveAlongOwnAxes(Object& o) {
    o.transform = rotationAndTranslation(narrowed(moveAngles(o)), relativePlaceOf(o));
    // The game pairs the up speed with the X axis, and the left speed with Y.
    setVelocity(o, rotated(o.transform, {o.oUpVel, o.oLeftVel, o.oForwardVel}));
    moveTo(o, sum(placeOf(o), velocityOf(o)));
}

} // namespace

void aimVelocity(Object& o) {
    setVelocity(o, {o.oForwardVel * sins(o.oMoveAngleYaw), o.oVelY, o.oForwardVel * coss(o.oMoveAngleYaw)});
}

void applyDrag(Object& o, float strength) {
    setVelocity(o, {dragged(o.oVelX, strength), o.oVelY, dragged(o.oVelZ, strength)});
}

void moveForward(Object& object) {
    aimVelocity(object);
    object.oPosX += object.oVelX;
    object.oPosZ += object.oVelZ;
}

void fallWithTerminalVelocity(Object& object) {
    object.oVelY = std::max(object.oVelY, -70.0F);
    object.oPosY += object.oVelY;
}

void moveWithGravity(Object& o) {
    if (std::ranges::any_of(placeOf(o), [](float coordinate) { return std::abs(coordinate) > 12000; }))
        return;
    o.oVelY += o.oGravity;
    moveTo(o, sum(placeOf(o), velocityOf(o)));
}

void moveVertically(Host& host, Object& o, float gravity, float bounciness, float buoyancy) {
    auto& flags = o.oMoveFlags;
    clearBits(flags, leftGround);
    if ((flags & atWaterSurface) && o.oVelY > 5)
        flags = (flags & ~anyWater) | leavingWater;
    const bool isWet = flags & anyWater;
    o.oVelY = std::max(o.oVelY + (gravity + (isWet ? buoyancy : 0)), -78.0F);
    o.oPosY += o.oVelY;
    const auto waterLevel =
        o.activeFlags & active_bit::ignoresWater ? noFloor : findWaterLevel(host, o.oPosX, o.oPosZ);
    if (isWet)
        settleInWater(o, waterLevel);
    else if (o.oPosY > waterLevel)
        settleOnLand(o, bounciness);
    else
        flags = (flags & ~anyGround) | enteredWater;
    setBits(flags, inAir, !(flags & (anyGround | atWaterSurface | underwaterOffGround)));
}

void updateFloorAndWalls(Host& host, Object& o) {
    const auto isAwake = !isAsleep(o);
    const auto touchesWall = isAwake && leaveWalls(host, o);
    noteFloor(host, o);
    setBits(o.oMoveFlags, hitWall, (isAwake && facesBarrier(host, o)) || touchesWall);
    if (!isAwake)
        clearBits(o.oMoveFlags, anyWater);
}

void moveStandard(Host& host, Object& o, std::int16_t steepDegrees) {
    if (isAsleep(o))
        return;
    aimVelocity(o);
    applyDrag(o, o.oDragStrength);
    moveSideways(host, o, flatnessOf(std::abs(steepDegrees)), steepDegrees < 0);
    moveVertically(host, o, o.oGravity, o.oBounciness, o.oBuoyancy);
    o.oForwardVel = lateralLength(velocityOf(o)) * (o.oForwardVel < 0 ? -1.0F : 1.0F);
}

void addPhysicsCalls(CallTable& table) {
    table.current("cur_obj_update_floor_and_walls", updateFloorAndWalls);
    table.current("cur_obj_move_standard", moveStandard);
    table.current("cur_obj_move_y", moveVertically);
    table.current("cur_obj_resolve_wall_collisions", leaveWalls);
    table.current("cur_obj_compute_vel_xz", aimVelocity);
    table.current("cur_obj_apply_drag_xz", applyDrag);
    table.current("cur_obj_move_xz_using_fvel_and_yaw", moveForward);
    table.current("cur_obj_move_y_with_terminal_vel", fallWithTerminalVelocity);
    table.current("cur_obj_move_using_vel", [](Object& o) { moveTo(o, sum(placeOf(o), velocityOf(o))); });
    table.current("cur_obj_move_using_vel_and_gravity", moveWithGravity);
    table.current("cur_obj_move_using_fvel_and_gravity", [](Object& o) {
        aimVelocity(o);
        moveWithGravity(o);
    });
    table.current("cur_obj_set_pos_via_transform", moveAlongOwnAxes);
    // The game leaves the velocity in the current object, whichever one it moves.
    table.current("obj_move_xyz_using_fvel_and_yaw", [](Object& current, Object& o) {
        current.oVelX = o.oForwardVel * sins(o.oMoveAngleYaw);
        current.oVelZ = o.oForwardVel * coss(o.oMoveAngleYaw);
        moveTo(o, sum(placeOf(o), {current.oVelX, o.oVelY, current.oVelZ}));
    });
    table.current("object_step", [](Host& host, Object& o) { return stepObject(host, o); });
    table.current("object_step_without_floor_orient",
                  [](Host& host, Object& o) { return stepObject(host, o, false); });
    table.add("obj_orient_graph", tiltToFloor);
    table.current("obj_check_floor_death", checkFloorDeath);
}

} // namespace diorama::sm64
