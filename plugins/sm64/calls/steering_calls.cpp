// Where an object is heading: turning, its home, other objects in its way, and paths.
#include "plugins/sm64/calls/call_table.h"
#include "plugins/sm64/calls/helpers.h"

#include <algorithm>

namespace diorama::sm64 {
namespace {

using Short = std::int16_t;

constexpr Short movePitchSlot = 0x0F, moveYawSlot = 0x10, facePitchSlot = 0x12, faceYawSlot = 0x13;

bool turnField(std::int32_t& angle, Angle goal, Angle step) {
    angle = turnToward(angle, goal, step);
    return angle == goal;
}

/// The game aims from `o`, but turns the current object.
Angle turnTowardObject(Object& current, const Object& o, const Object& target, Short slot, Angle step) {
    const auto isPitch = slot == movePitchSlot || slot == facePitchSlot;
    if (!isPitch && slot != moveYawSlot && slot != faceYawSlot)
        throw c::Fault(
            fmt::format("obj_turn_toward_object turns a pitch or a yaw, and field {} is neither", slot));
    const auto gap = difference(placeOf(target), placeOf(o));
    const auto goal = isPitch ? atan2s(lateralLength(gap), -gap[1]) : yawOf(gap);
    const RawField<std::int32_t> field{slot};
    field.set(current, turnToward(field.of(current), goal, step));
    return goal;
}

Vec3i turnedByVelocity(Vec3i angles, const Object& o) {
    std::ranges::transform(angles, angularVelocity(o), angles.begin(),
                           [](std::int64_t angle, std::int64_t turn) { return wrapped(angle + turn); });
    return angles;
}

Angle mirroredYaw(const Object& o, std::int64_t normal) {
    return narrowed(2 * normal - o.oMoveAngleYaw + 0x8000);
}

Angle yawOffWall(const Object& o) {
    return mirroredYaw(o, o.oWallAngle);
}

/// Moves two touching objects apart. Returns the yaw of a rebound, if this one was heading for the other.
std::optional<Angle> separate(Host& host, Object& o) {
    if (o.numCollidedObjs == 0 || o.collidedObjs[0] == host.ram.marioObject)
        return {};
    auto& other = host.object(o.collidedObjs[0]);
    const auto gap = difference(placeOf(other), placeOf(o));
    // The game swaps the axes here, so this angle is not a yaw, although it is compared with one.
    const auto angle = atan2s(gap[0], gap[2]);
    const auto share = o.hitboxRadius / (o.hitboxRadius + other.hitboxRadius);
    const auto contactX = o.oPosX + gap[0] * share, contactZ = o.oPosZ + gap[2] * share;
    for (const auto& [object, reach] :
         {std::pair{&o, -o.hitboxRadius}, std::pair{&other, other.hitboxRadius}})
        moveTo(*object, {contactX + reach * coss(angle), object->oPosY, contactZ + reach * sins(angle)});
    if (angleBetween(o.oMoveAngleYaw, angle) >= 0x4000)
        return {};
    return mirroredYaw(o, angle);
}

bool reportYaw(std::optional<Angle> yaw, std::int32_t* result) {
    if (yaw && result)
        *result = *yaw;
    return yaw && result;
}

bool bounceOffAnything(Host& host, Object& o, std::int32_t* yaw) {
    if (o.oMoveFlags & move_bit::hitWall)
        return reportYaw(yawOffWall(o), yaw);
    if (o.oMoveFlags & move_bit::hitEdge)
        return reportYaw(narrowed(std::int64_t{o.oMoveAngleYaw} + 0x8000), yaw);
    return reportYaw(separate(host, o), yaw);
}

void addTurningCalls(CallTable& table) {
    table.current("cur_obj_rotate_yaw_toward", turnMoveYaw);
    table.current("obj_turn_toward_object", turnTowardObject);
    table.current("obj_turn_pitch_toward_mario", [](Host& host, Object& o, float offsetY, Angle step) {
        o.oPosY -= offsetY;
        const auto goal = turnTowardObject(o, o, marioOf(host), movePitchSlot, step);
        o.oPosY += offsetY;
        return goal;
    });
    table.current("obj_move_pitch_approach",
                  [](Object& o, Angle goal, Angle step) { return turnField(o.oMoveAnglePitch, goal, step); });
    table.current("obj_face_pitch_approach",
                  [](Object& o, Angle goal, Angle step) { return turnField(o.oFaceAnglePitch, goal, step); });
    table.current("obj_face_yaw_approach",
                  [](Object& o, Angle goal, Angle step) { return turnField(o.oFaceAngleYaw, goal, step); });
    table.current("obj_face_roll_approach",
                  [](Object& o, Angle goal, Angle step) { return turnField(o.oFaceAngleRoll, goal, step); });
    table.current("obj_roll_to_match_yaw_turn", [](Object& o, Angle goal, Angle most, Angle step) {
        const auto lean = narrowed(std::int64_t{o.oMoveAngleYaw} - goal);
        turnField(o.oFaceAngleRoll, lean <= -most ? narrowed(-most) : std::min(lean, most), step);
    });
    table.current("obj_random_fixed_turn", [](Host& host, Object& o, Angle turn) {
        return narrowed(std::int64_t{o.oMoveAngleYaw} + host.world.calls.random.nextSign() * turn);
    });
    table.current("cur_obj_rotate_face_angle_using_vel",
                  [](Object& o) { setFaceAngles(o, turnedByVelocity(faceAngles(o), o)); });
    table.current("cur_obj_rotate_move_angle_using_vel",
                  [](Object& o) { setMoveAngles(o, turnedByVelocity(moveAngles(o), o)); });
    table.both("set_face_angle_to_move_angle", [](Object& o) { setFaceAngles(o, moveAngles(o)); });
    table.current("cur_obj_reflect_move_angle_off_wall", yawOffWall);
    table.current("cur_obj_if_hit_wall_bounce_away", bounceOffWall);
    table.current("obj_rotate_yaw_and_bounce_off_walls", [](Object& o, Angle goal, Angle step) {
        turnMoveYaw(o, o.oMoveFlags & move_bit::hitWall ? yawOffWall(o) : goal, step);
    });
    table.current("obj_resolve_object_collisions",
                  [](Host& host, Object& o, std::int32_t* yaw) { return reportYaw(separate(host, o), yaw); });
    table.current("obj_bounce_off_walls_edges_objects", bounceOffAnything);
    table.current("obj_resolve_collisions_and_turn", [](Host& host, Object& o, Angle goal, Angle step) {
        separate(host, o);
        return !turnMoveYaw(o, goal, step);
    });
}

void addSpeedCalls(CallTable& table) {
    table.current("obj_forward_vel_approach", [](Object& o, float goal, float step) {
        return approachInPlace(o.oForwardVel, goal, step);
    });
    table.current("obj_y_vel_approach",
                  [](Object& o, float goal, float step) { return approachInPlace(o.oVelY, goal, step); });
    table.current("cur_obj_forward_vel_approach_upward", [](Object& o, float goal, float step) {
        o.oForwardVel = o.oForwardVel < goal ? o.oForwardVel + step : goal;
    });
    table.current("obj_compute_vel_from_move_pitch", [](Object& o, float speed) {
        o.oForwardVel = coss(o.oMoveAnglePitch) * speed;
        o.oVelY = -sins(o.oMoveAnglePitch) * speed;
    });
    table.current("obj_get_pitch_from_vel",
                  [](const Object& o) { return narrowed(-atan2s(o.oForwardVel, o.oVelY)); });
}

Vec3f wayHome(const Object& o) {
    return difference(homeOf(o), placeOf(o));
}

bool isOutsideHome(const Object& o, float lowX, float highX, float lowZ, float highZ) {
    return o.oPosX < o.oHomeX + lowX || o.oPosX > o.oHomeX + highX || o.oPosZ < o.oHomeZ + lowZ ||
           o.oPosZ > o.oHomeZ + highZ;
}

void veerToward(Object& o, const Vec3f& place) {
    turnField(o.oMoveAngleYaw, yawOf(difference(place, placeOf(o))), 320);
}

void wanderNear(Host& host, Object& o, float x, float, float z, std::int32_t range) {
    auto& random = host.world.calls.random;
    if (random.nextFloat() * 50 < 1) {
        o.oHomeX = random.aroundZero(static_cast<float>(range) * 2) + x;
        o.oHomeZ = random.aroundZero(static_cast<float>(range) * 2) + z;
    }
    veerToward(o, homeOf(o));
}

void shake(Object& o, float amount) {
    o.oPosY += o.oTimer % 2 == 0 ? amount : -amount;
}

void addPlaceCalls(CallTable& table) {
    table.add("dist_between_objects", distanceBetween);
    table.add("lateral_dist_between_objects", [](const Object& a, const Object& b) {
        return lateralLength(difference(placeOf(a), placeOf(b)));
    });
    table.add("obj_angle_to_object", angleTo);
    table.both("set_pos_relative", placeBeside);
    table.current("cur_obj_set_pos_relative_to_parent",
                  [](Host& host, Object& o, float left, float up, float ahead) {
                      placeBeside(o, host.object(o.parentObj), left, up, ahead);
                  });
    table.current("cur_obj_shake_y", shake);
    table.current("cur_obj_shake_y_until", [](Object& o, int cycles, int amount) {
        shake(o, static_cast<float>(amount));
        return o.oTimer == std::int64_t{cycles} * 2;
    });
    table.current("cur_obj_angle_to_home", [](const Object& o) { return yawOf(wayHome(o)); });
    table.current("cur_obj_lateral_dist_to_home", [](const Object& o) { return lateralLength(wayHome(o)); });
    table.current("cur_obj_abs_y_dist_to_home", [](const Object& o) { return std::abs(wayHome(o)[1]); });
    table.current("obj_get_pitch_to_home",
                  [](const Object& o, float distance) { return atan2s(distance, -wayHome(o)[1]); });
    table.current("cur_obj_outside_home_rectangle", isOutsideHome);
    table.current("cur_obj_outside_home_square",
                  [](const Object& o, float half) { return isOutsideHome(o, -half, half, -half, half); });
    table.current("cur_obj_set_pos_to_home", [](Object& o) { moveTo(o, homeOf(o)); });
    table.current("cur_obj_set_pos_to_home_and_stop", [](Object& o) {
        moveTo(o, homeOf(o));
        o.oForwardVel = o.oVelY = 0;
    });
    // The debug menu's offsets are all 0 in a normal game.
    table.current("cur_obj_set_pos_to_home_with_debug", [](Object& o) {
        moveTo(o, homeOf(o));
        scaleEvenly(o, 1);
    });
    table.current("obj_set_dist_from_home", [](Object& o, float distance) {
        moveTo(o, {o.oHomeX + distance * coss(o.oMoveAngleYaw), o.oPosY,
                   o.oHomeZ + distance * sins(o.oMoveAngleYaw)});
    });
    table.add("obj_return_home_if_safe", [](Host& host, Object& o, float x, float y, float z, int distance) {
        const auto isGuarded = isMarioNear(host, x, y, z, distance);
        if (!isGuarded)
            veerToward(o, {x, y, z});
        return isGuarded;
    });
    table.add("obj_return_and_displace_home", wanderNear);
}

struct Waypoint {
    Short flags;
    Vec3s place;
};

/// 1 on passing a waypoint, -1 on passing the last, otherwise 0.
int followPath(Host& host, Object& o) {
    constexpr RawField<GuestPtr<Waypoint>> first{0x1D}, passed{0x1E};
    constexpr RawField<std::int32_t> passedFlags{0x1F}, targetPitch{0x20}, targetYaw{0x21};
    if (!first.of(o) && passedFlags.of(o) == 0)
        throw c::Fault("cur_obj_follow_path has no path; set oPathedStartWaypoint first");
    const auto isLast = [&](GuestPtr<Waypoint> point) {
        return host.memory.read<Short>((point + 1).address) == -1;
    };
    if (passedFlags.of(o) == 0)
        passed.set(o, first.of(o));
    const auto from = host.memory.read(passed.of(o));
    const auto next = isLast(passed.of(o)) ? first.of(o) : passed.of(o) + 1;
    const auto goal = toFloats(host.memory.read(next).place);
    const auto way = difference(goal, placeOf(o));
    passedFlags.set(o, from.flags | 0x8000);
    targetYaw.set(o, yawOf(way));
    targetPitch.set(o, atan2s(lateralLength(way), -way[1]));
    if (dot(difference(goal, toFloats(from.place)), way) > 0)
        return 0;
    passed.set(o, next);
    return isLast(next) ? -1 : 1;
}

} // namespace

bool turnMoveYaw(Object& o, Angle goal, Angle step) {
    const std::int64_t before = o.oMoveAngleYaw;
    turnField(o.oMoveAngleYaw, goal, step);
    o.oAngleVelYaw = narrowed(o.oMoveAngleYaw - before);
    return o.oAngleVelYaw == 0;
}

void bounceOffWall(Object& o) {
    o.oMoveAngleYaw = o.oMoveFlags & move_bit::hitWall ? o.oWallAngle : o.oMoveAngleYaw;
}

void placeBeside(Object& o, const Object& other, float left, float up, float ahead) {
    const auto yaw = o.oMoveAngleYaw = other.oMoveAngleYaw;
    moveTo(o, sum(placeOf(other),
                  {ahead * sins(yaw) + left * coss(yaw), up, ahead * coss(yaw) - left * sins(yaw)}));
}

void addSteeringCalls(CallTable& table) {
    addTurningCalls(table);
    addSpeedCalls(table);
    addPlaceCalls(table);
    table.current("cur_obj_follow_path", followPath);
}

} // namespace diorama::sm64
