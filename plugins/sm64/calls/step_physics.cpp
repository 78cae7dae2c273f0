// The physics of `object_step`: gravity is positive, walls meet the hitbox, and slopes make things roll.
#include "plugins/sm64/calls/helpers.h"
#include "plugins/sm64/surfaces/surfaces.h"

#include <algorithm>

namespace diorama::sm64 {
namespace {

constexpr std::int32_t divingSound = 0x50324081;

Vec3f heading(const Object& o) {
    return {o.oForwardVel * sins(o.oMoveAngleYaw), 0, o.oForwardVel * coss(o.oMoveAngleYaw)};
}

Angle yawOfRebound(const Vec3f& velocity, const Vec3f& normal) {
    const auto mirrored = [&](int axis, int other) {
        const auto own = normal[axis] * normal[axis], across = normal[other] * normal[other];
        return (across - own) * velocity[axis] / (own + across) -
               2 * velocity[other] * (normal[0] * normal[2]) / (own + across);
    };
    return atan2s(mirrored(2, 0), mirrored(0, 2));
}

void dropTiny(float& speed) {
    if (std::abs(speed) < 0.000001)
        speed = 0;
}

void fallTo(Object& o, float floorHeight, float pull) {
    o.oVelY = std::clamp(o.oVelY - pull, -75.0F, 75.0F);
    o.oPosY += o.oVelY;
    if (o.oPosY < floorHeight) {
        o.oPosY = floorHeight;
        o.oVelY = o.oVelY < -17.5F ? o.oVelY / -2 : 0;
    }
}

/// Falls, then lets the floor and the water act on `velocity`.
void roll(Host& host, Object& o, Vec3f velocity, const SurfaceHit& floor, std::optional<float> waterLevel,
          bool tiltsToFloor) {
    const auto pull = waterLevel ? (1 - o.oBuoyancy) * -o.oGravity : o.oGravity;
    fallTo(o, floor.height, pull);
    const auto skims =
        waterLevel && o.oForwardVel > 12.5F && o.oPosY < *waterLevel + 30 && o.oPosY > *waterLevel - 30;
    if (skims)
        o.oVelY = -o.oVelY;

    const auto& normal = floor.surface->normal;
    const auto clearance = std::int64_t{truncated(o.oPosY)} - truncated(floor.height);
    if (clearance >= 0 && clearance < 37) {
        if (tiltsToFloor)
            tiltToFloor(host, o, normal[0], normal[1], normal[2]);
        const auto slope = normal[0] * normal[0] + normal[2] * normal[2];
        for (const auto axis : {0, 2})
            velocity[axis] += normal[axis] * slope / dot(normal, normal) * pull * 2;
    } else if (!waterLevel) {
        return;
    }

    std::ranges::for_each(velocity, dropTiny);
    if (velocity != Vec3f{})
        o.oMoveAngleYaw = yawOf(velocity);
    if (waterLevel) {
        dropTiny(o.oVelY);
        o.oVelY = static_cast<float>(o.oVelY * 0.8);
        o.oForwardVel = static_cast<float>(lateralLength(velocity) * 0.8);
    } else {
        const auto stalls = normal[1] < 0.2 && o.oFriction < 0.9999;
        o.oForwardVel = lateralLength(velocity) * (stalls ? 0 : o.oFriction);
    }
}

void disturbWater(Host& host, Object& o, float waterLevel) {
    if (o.oPosY < waterLevel + 30 && o.oPosY > waterLevel - 30) {
        spawnStock(host, o, stock_model::wave, "bhvObjectWaterWave");
        if (o.oVelY < -20)
            playSound(host, o, divingSound);
    }
    if (std::trunc(o.oPosY) + 50 < waterLevel && host.ram.globalTimer % 32 == 0)
        spawnStock(host, o, stock_model::bubble, "bhvObjectBubble");
}

} // namespace

void tiltToFloor(Host& host, Object& o, float normalX, float normalY, float normalZ) {
    if (o.header.gfx.node.flags & render_bit::billboard)
        return;
    auto& matrix = host.ram.surfaces.slopeMatrix;
    matrix = alignedWithNormal({normalX, normalY, normalZ}, {o.oPosX, o.oPosY + o.oGraphYOffset, o.oPosZ},
                               narrowed(o.oFaceAngleYaw));
    o.header.gfx.throwMatrix = host.pointerTo(matrix);
}

std::int16_t stepObject(Host& host, Object& o, bool tiltsToFloor) {
    const auto velocity = heading(o);
    const auto ahead = sum(placeOf(o), velocity);
    std::int16_t result = 0;
    if (const auto hits = findWalls(host, ahead, o.hitboxHeight / 2, o.hitboxRadius); hits.count != 0) {
        moveTo(o, hits.position);
        o.oMoveAngleYaw = yawOfRebound(velocity, hits.walls[0]->normal);
        result |= step_bit::hitWall;
    }

    const auto floor = findFloor(host, ahead);
    host.ram.surfaces.stepFloor = pointerTo(host, floor.surface);
    auto waterLevel = lowestFloor;
    if (!floor.surface) {
        // Just short of half a turn, so the sum is cut differently on either side of zero.
        o.oMoveAngleYaw = truncated(o.oMoveAngleYaw + 32767.9992);
        result |= step_bit::hitWall;
    } else if (floor.surface->normal[1] < 0.5F && floor.height > o.oPosY) {
        o.oMoveAngleYaw = yawOfRebound(velocity, floor.surface->normal);
        result |= step_bit::hitWall;
    } else {
        waterLevel = findWaterLevel(host, ahead[0], ahead[2]);
        const auto isUnder = waterLevel > ahead[1];
        roll(host, o, velocity, floor, isUnder ? std::optional{waterLevel} : std::nullopt, tiltsToFloor);
        setBits(result, step_bit::underwater, isUnder);
    }

    moveTo(o, sum(placeOf(o), heading(o)));
    setBits(result, step_bit::grounded, truncated(o.oPosY) == truncated(floor.height));
    setBits(result, step_bit::noYVelocity, truncated(o.oVelY) == 0);
    disturbWater(host, o, waterLevel);
    return result;
}

void checkFloorDeath(Object& o, std::int16_t stepFlags, const Surface* floor) {
    constexpr int lavaDeath = 100, deathPlaneDeath = 101;
    if (!floor || !(stepFlags & step_bit::grounded))
        return;
    if (floor->type == surface_kind::burning || floor->type == surface_kind::deathPlane)
        o.oAction = floor->type == surface_kind::burning ? lavaDeath : deathPlaneDeath;
}

} // namespace diorama::sm64
