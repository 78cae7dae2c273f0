// What behaviours ask about Mario and do to him, and being held or thrown by him.
#include "plugins/sm64/calls/call_table.h"
#include "plugins/sm64/calls/helpers.h"
#include "plugins/sm64/player/player.h"
#include "plugins/sm64/surfaces/surfaces.h"

namespace diorama::sm64 {
namespace {

bool isWithin(const Vec3f& a, const Vec3f& b, std::int64_t distance) {
    const auto gap = difference(a, b);
    return dot(gap, gap) < static_cast<float>(wrapped(distance * distance));
}

Vec3f wayToMario(const Host& host, const Vec3f& from) {
    return difference(placeOf(marioOf(host)), from);
}

bool isAirborne(Host& host) {
    return host.ram.mario.action & mario_action::airBit;
}

bool carriesMario(const Host& host, const Object& o) {
    return marioOf(host).platform == host.pointerTo(o);
}

void pushMarioAway(Host& host, const Object& o, float radius) {
    const auto way = wayToMario(host, placeOf(o));
    if (const auto overlap = radius - lateralLength(way); overlap > 0)
        for (const auto axis : {0, 2})
            host.ram.mario.pos[axis] += overlap / radius * way[axis];
}

/// Makes an enemy that has strayed chase its home instead, and ignore a Mario who is far from it.
void keepNearHome(Host& host, Object& o, float range) {
    const auto way = difference(homeOf(o), placeOf(o));
    const auto hasStrayed = length(way) > range;
    if (hasStrayed)
        o.oAngleToMario = yawOf(way);
    if (hasStrayed || length(wayToMario(host, homeOf(o))) > range)
        o.oDistanceToMario = hasStrayed ? 25000 : 20000;
}

bool canTalk(Host& host, const Object& o, float radius, float height) {
    const auto marioY = marioOf(host).oPosY;
    return isReadyToSpeak(host) && o.oDistanceToMario < 1500 && marioY + 160 > o.oPosY &&
           marioY < o.oPosY + height && lateralLength(wayToMario(host, placeOf(o))) < radius;
}

void addQuestions(CallTable& table) {
    table.add("is_point_within_radius_of_mario", [](Host& host, float x, float y, float z, int distance) {
        return isMarioNear(host, x, y, z, distance);
    });
    table.add("is_point_close_to_object", [](const Object& o, float x, float y, float z, int distance) {
        return isWithin({x, y, z}, placeOf(o), distance);
    });
    table.current("cur_obj_lateral_dist_from_mario_to_home",
                  [](Host& host, const Object& o) { return lateralLength(wayToMario(host, homeOf(o))); });
    table.current("cur_obj_mario_far_away", [](Host& host, const Object& o) {
        return std::min(o.oDistanceToMario, length(wayToMario(host, homeOf(o)))) > 2000;
    });
    table.current("obj_is_near_to_and_facing_mario", [](const Object& o, float range, Angle spread) {
        return angleBetween(o.oMoveAngleYaw, o.oAngleToMario) < spread && o.oDistanceToMario < range;
    });
    table.add("mario_is_within_rectangle",
              [](Host& host, std::int16_t lowX, std::int16_t highX, std::int16_t lowZ, std::int16_t highZ) {
                  const auto [x, y, z] = placeOf(marioOf(host));
                  return x >= lowX && x <= highX && z >= lowZ && z <= highZ;
              });
    table.current("cur_obj_is_mario_on_platform",
                  [](Host& host, const Object& o) { return carriesMario(host, o); });
    table.current("cur_obj_is_mario_ground_pounding_platform",
                  [](Host& host, const Object& o) { return isPoundedByMario(host, o); });
    table.add("mario_is_in_air_action", isAirborne);
    table.add("mario_is_dive_sliding",
              [](Host& host) { return host.ram.mario.action == mario_action::diveSlide; });
    table.add("is_mario_moving_fast_or_in_air", [](Host& host, int speed) {
        return isAirborne(host) || host.ram.mario.forwardVel > static_cast<float>(speed);
    });
    table.add("does_mario_have_normal_cap_on_head", [](const MarioState& mario) {
        constexpr std::uint32_t capBits = 0x1F, normalOnHead = 0x11;
        return (mario.flags & capBits) == normalOnHead;
    });
    table.add("mario_ready_to_speak", [](Host& host) { return isReadyToSpeak(host); });
    table.current("cur_obj_can_mario_activate_textbox", canTalk);
    table.current("cur_obj_can_mario_activate_textbox_2", canTalk);
    table.add("get_mario_pos", [](Host& host, float& x, float& y, float& z) {
        std::tie(x, y, z) = std::tuple_cat(host.ram.mario.pos);
    });
}

void letGo(Host& host, Object& o, float forwardSpeed, float upSpeed) {
    setTangible(o, true);
    setRendered(o, true);
    o.oHeldState = held_state::free;
    o.oMoveFlags = 0;
    o.oForwardVel = forwardSpeed;
    o.oVelY = upSpeed;
    o.oFloorHeight = findFloor(host, sum(placeOf(o), {0, 160, 0})).height;
    if (o.oPosY < o.oFloorHeight) {
        o.oPosY = o.oFloorHeight;
    } else if (o.oFloorHeight < lowestFloor) {
        moveTo(o, placeOf(marioOf(host)));
        o.oFloorHeight = findFloor(host, placeOf(o)).height;
    }
    if (forwardSpeed != 0)
        moveVertically(host, o, -4, -0.1F, 2);
}

void getThrown(Host& host, Object& o, float forwardSpeed, float upSpeed, int action) {
    if (forwardSpeed == 0 || (o.oInteractionSubtype & subtype_bit::holdableNpc))
        return letGo(host, o, 0, 0);
    o.oAction = action;
    letGo(host, o, forwardSpeed, upSpeed);
}

} // namespace

bool isMarioNear(const Host& host, float x, float y, float z, std::int32_t distance) {
    return isWithin({x, y, z}, marioOf(host).header.gfx.pos, distance);
}

bool isPoundedByMario(const Host& host, const Object& o) {
    return carriesMario(host, o) && host.ram.mario.action == mario_action::groundPoundLand;
}

bool isReadyToSpeak(const Host& host) {
    constexpr std::uint32_t groupBits = 0x1C0, movingGroup = 0x40;
    const auto action = host.ram.mario.action;
    return (action & groupBits) <= movingGroup && !(action & mario_action::invulnerableBit);
}

void setHeldState(Host& host, Object& o, std::uint32_t state) {
    o.parentObj = host.ram.currentObject;
    if (o.oFlags & object_bit::holdable) {
        o.oHeldState = state;
        return;
    }
    o.bhvStackIndex = 0;
    o.curBhvCommand = stockScript(host, state == held_state::held      ? "bhvCarrySomething3"
                                        : state == held_state::dropped ? "bhvCarrySomething4"
                                                                       : "bhvCarrySomething5");
}

void addMarioCalls(CallTable& table) {
    addQuestions(table);
    table.add("bhv_mario_update", updatePlayer);
    table.add("set_mario_pos", [](Host& host, float x, float y, float z) { host.ram.mario.pos = {x, y, z}; });
    table.add("mario_set_flag", [](Host& host, std::uint32_t bits) { host.ram.mario.flags |= bits; });
    table.current("cur_obj_push_mario_away", pushMarioAway);
    table.current("cur_obj_push_mario_away_from_cylinder",
                  [](Host& host, const Object& o, float radius, float reach) {
                      if (std::abs(wayToMario(host, placeOf(o))[1]) < reach)
                          pushMarioAway(host, o, radius);
                  });
    table.current("treat_far_home_as_mario", keepNearHome);
    table.add("set_object_visibility", [](Host& host, Object& o, int distance) {
        setHidden(o, !isMarioNear(host, o.oPosX, o.oPosY, o.oPosZ, distance));
    });
    table.current("cur_obj_hide_if_mario_far_away_y", [](Host& host, Object& o, float distance) {
        const auto isFar = std::abs(wayToMario(host, placeOf(o))[1]) >= distance;
        setHidden(o, isFar);
        return isFar;
    });
    table.current("cur_obj_set_vel_from_mario_vel", [](Host& host, Object& o, float least, float factor) {
        const auto speed = host.ram.mario.forwardVel;
        o.oForwardVel = (speed < least * factor ? least : speed) * factor;
    });
    table.current("cur_obj_get_thrown_or_placed", getThrown);
    table.current("cur_obj_get_dropped", [](Host& host, Object& o) { letGo(host, o, 0, 0); });
}

} // namespace diorama::sm64
