#include "plugins/papermario/npc/npcs.h"

#include "plugins/papermario/evt/state.h"

#include <algorithm>
#include <cmath>

namespace diorama::papermario {
namespace {

using namespace npc_flag;

bool isLive(Host& host, const Npc& npc) {
    return slotOf(host, npc).object != 0 && npc.flags != 0;
}

bool land(Host& host, Npc& npc, float speed) {
    const auto floor = npc.flags & jumping ? std::nullopt
                                           : findFloor(host, npc, {npc.pos.x, npc.pos.y + 13, npc.pos.z},
                                                       std::abs(speed) + 16);
    setBits(npc.flags, grounded, floor.has_value());
    if (floor) {
        npc.pos.y = floor->point.y;
        npc.curFloor = static_cast<std::int16_t>(floor->collider);
    }
    return floor.has_value();
}

void fall(Host& host, Npc& npc) {
    if (!(npc.flags & jumping)) {
        npc.jumpScale = 1;
        npc.pos.y += npc.jumpVel -= 1;
    }
    if (land(host, npc, npc.jumpVel))
        npc.jumpVel = 0;
}

std::optional<Hit> pushFromWall(Host& host, Npc& npc, float yaw, float rise = 10.01f) {
    return moveAgainstWall(host, npc.collisionChannel, npc.pos, 0, wrapAngle(yaw), npc.collisionDiameter,
                           rise);
}

void step(Host& host, Npc& npc) {
    if (npc.onUpdate)
        host.call(npc.onUpdate, {c::Value::of(host.pointerTo(npc))});
    setBits(npc.collisionChannel, collider_flag::ignoreEntities, npc.flags & ignoreEntityCollision);
    npc.curFloor = npc.curWall = noCollider;
    npc.flags &= ~(collidingWithWorld | collidingForwardWithWorld);
    collideWithWalls(host, npc);
    if (npc.flags & gravity)
        fall(host, npc);
    snapToFloor(host, npc, 0);
    collideWithPlayer(host, npc);
    collideWithNpcs(host, npc);
    if (npc.pos.y < -2000 && !(npc.flags & partner)) {
        npc.pos.y = host.ram.player.pos.y;
        npc.jumpVel = npc.moveSpeed = npc.jumpScale = 0;
        npc.flags &= ~jumping;
    }
    if (npc.flags & hasShadow && !(npc.flags & noShadowRaycast))
        npc.flags &= ~dirtyShadow;
    npc.colliderPos = npc.pos;
}

void turnSprite(Npc& npc) {
    const float yaw = angleBetween(0, npc.yaw);
    const bool isSideOn = std::abs(yaw) > 5 && std::abs(yaw) < 175, facesRight = yaw > 0;
    if (isSideOn)
        npc.yawCamOffset = facesRight ? 180 : 0;
    if (npc.flags & ignoreCameraForYaw)
        return;
    auto& flip = npc.turnAroundYawAdjustment;
    if (isSideOn && std::exchange(npc.isFacingAway, facesRight) != facesRight)
        flip = facesRight == (std::abs(yaw) < 90) ? 180 : -180;
    flip += flip < 0 ? 20 : 0;
    flip -= flip > 0 ? 20 : 0;
    if (npc.flags & flipInstantly)
        flip = 0;
    npc.renderYaw = wrapAngle(static_cast<float>(flip + npc.yawCamOffset));
}

} // namespace

NpcState::Slot& slotOf(Host& host, const Npc& npc) {
    const auto offset = host.pointerTo(npc).address - host.pointerTo(host.ram.npcs).address;
    if (offset >= sizeof host.ram.npcs || offset % sizeof(Npc) != 0)
        host.fail("this needs an NPC, but was given the address of something else");
    return host.arena.at<NpcState>(host.world.npcs).slots[offset / sizeof(Npc)];
}

Npc& createNpc(Host& host, const NpcBlueprint& blueprint) {
    const auto free =
        std::ranges::find_if(host.ram.npcs, [&](const Npc& npc) { return !slotOf(host, npc).object; });
    if (free == host.ram.npcs.end())
        host.fail("the game hangs here: all {} NPCs are in use", maxNpcs);
    host.takeShadow();
    auto& npc = *free;
    slotOf(host, npc) = {.object = host.world.nextObject++, .spawner = host.runningObject()};
    host.memory.clear(host.pointerTo(npc).address, sizeof npc);
    npc.flags = blueprint.flags | enabled | hasShadow | dirtyShadow | touchesGround;
    npc.onUpdate = blueprint.onUpdate;
    npc.onRender = blueprint.onRender;
    npc.curAnim = blueprint.initialAnim;
    npc.collisionDiameter = 32;
    npc.collisionHeight = 64;
    npc.collisionChannel = collider_flag::ignoreNpc;
    npc.curFloor = npc.curWall = noCollider;
    npc.moveSpeed = 4;
    npc.jumpScale = npc.animationSpeed = npc.shadowScale = npc.verticalStretch = 1;
    npc.scale = {1, 1, 1};
    npc.alpha = npc.hideAlpha = 255;
    npc.renderMode = 13;
    return npc;
}

void freeNpc(Host& host, Npc& npc) {
    if (!std::exchange(slotOf(host, npc), {}).object)
        host.fail("this NPC has been freed already");
    if (npc.blur)
        host.machine.heap().release(std::exchange(npc.blur, 0));
    host.releaseShadow();
}

Npc* findNpc(Host& host, std::int32_t id) {
    for (auto& npc : host.ram.npcs)
        if (npc.npcID == id && isLive(host, npc))
            return &npc;
    return nullptr;
}

Npc& requireNpc(Host& host, std::int32_t id) {
    auto* npc = findNpc(host, id);
    if (!npc)
        host.fail("the game hangs here: no NPC has the id {}", id);
    return *npc;
}

Npc* resolveNpc(Host& host, const Evt& script, std::int32_t word) {
    if (word < addressLimit)
        return &host.at(GuestPtr<Npc>{static_cast<Address>(word)});
    return findNpc(host, word == npcSelf ? script.owner : word);
}

void setYaw(Npc& npc, float yaw) {
    npc.yaw = yaw;
    npc.isFacingAway = angleBetween(0, yaw) >= 0;
    npc.yawCamOffset = npc.isFacingAway ? 180 : 0;
}

std::optional<Hit> moveAgainstWall(Host& host, std::uint32_t channel, Vec3f& feet, float distance, float yaw,
                                   float diameter, float rise) {
    const float radius = diameter / 2, length = std::abs(distance), reach = length + radius + radius / 2;
    const Vec3f ahead{sinRadians(toRadians(yaw)), 0, -cosRadians(toRadians(yaw))};
    const float stepX = length * ahead.x, stepZ = length * ahead.z;
    const auto hit = castRay(
        host, channel,
        {{feet.x - radius * ahead.x / 2, feet.y + rise, feet.z - radius * ahead.z / 2}, ahead, reach});
    if (hit) {
        const auto& normal = hit->normal;
        const float overlap = hit->depth - reach, into = stepX * normal.x + stepZ * normal.z;
        feet.x += overlap * ahead.x + (stepX - into * normal.x) / 2;
        feet.z += overlap * ahead.z + (stepZ - into * normal.z) / 2;
        // A steep slope takes the whole step away.
        if (const float lean = yawTowards({}, {levelDistance({}, normal), 0, -normal.y});
            lean > 60 && lean < 90)
            return hit;
    }
    feet.x += stepX;
    feet.z += stepZ;
    return hit;
}

bool isBlocked(Host& host, const Npc& npc, float distance, float yaw) {
    auto feet = npc.pos;
    return moveAgainstWall(host, npc.collisionChannel, feet, distance, yaw, npc.collisionDiameter)
        .has_value();
}

std::optional<Hit> findFloor(Host& host, const Npc& npc, const Vec3f& from, float depth) {
    std::optional<Hit> nearest;
    const auto probe = [&](float distance, float yaw) {
        auto start = from;
        advance(start, distance, wrapAngle(yaw));
        const auto hit = castRay(host, npc.collisionChannel, {start, {0, -1, 0}, std::abs(depth)});
        if (hit && (!nearest || hit->depth <= nearest->depth))
            nearest = hit;
    };
    if (npc.flags & partner)
        for (const float turn : {0.0f, 120.0f, -120.0f})
            probe(static_cast<float>(npc.collisionDiameter / 2.5), npc.yaw + turn);
    else
        for (const float yaw : {0.0f, 180.0f})
            probe(10, yaw);
    return nearest;
}

bool snapToFloor(Host& host, Npc& npc, float speed) {
    return !(npc.flags & (gravity | flying)) && land(host, npc, speed);
}

void collideWithWalls(Host& host, Npc& npc) {
    const bool isDue = npc.pos != npc.colliderPos || npc.flags & worldCollisionDirty;
    setBits(npc.flags, worldCollisionDirty, npc.flags & ignoreWorldCollision);
    if (!isDue || npc.flags & ignoreWorldCollision)
        return;
    const bool isPartner = npc.flags & partner;
    const auto top = static_cast<float>(npc.collisionHeight - 1);
    std::optional<Hit> wall;
    for (const float rise : {top, 20.0f, 15.01f, 10.01f})
        if (isPartner || rise == 10.01f)
            if (const auto hit = pushFromWall(host, npc, npc.yaw, rise))
                wall = hit;
    setBits(npc.flags, collidingForwardWithWorld, wall.has_value());
    if (wall)
        npc.curWall = static_cast<std::int16_t>(wall->collider);
    // Only the last ray decides this flag.
    for (const float yaw : {npc.yaw + 45, npc.yaw - 45})
        setBits(npc.flags, collidingWithWorld,
                (isPartner && pushFromWall(host, npc, yaw, top)) || pushFromWall(host, npc, yaw));
    if (isPartner)
        for (const float yaw : {npc.yaw + 45, npc.yaw - 45})
            setBits(npc.flags, collidingWithWorld, pushFromWall(host, npc, yaw + 180).has_value());
}

bool collideWithPlayer(Host& host, Npc& npc) {
    auto& player = host.ram.player;
    const int reach = npc.collisionDiameter / 2 + player.colliderDiameter / 2;
    if (npc.flags & (ignorePlayerCollision | partner) || player.pos.y + player.colliderHeight < npc.pos.y ||
        npc.pos.y + npc.collisionHeight < player.pos.y || levelDistance(npc.pos, player.pos) > reach)
        return false;
    npc.pos = npc.colliderPos;
    const float yaw = yawTowards(player.pos, npc.pos);
    const float share = player.flags & playerAirborne                        ? 0.4f
                        : std::abs(angleBetween(yaw, player.targetYaw)) < 45 ? 1
                                                                             : 0.5f;
    Vec3f overlap{};
    advance(overlap, reach - levelDistance(npc.pos, player.pos), yaw);
    player.pos.x -= overlap.x * share;
    player.pos.z -= overlap.z * share;
    return true;
}

void collideWithNpcs(Host& host, Npc& npc) {
    if (npc.flags & ignorePlayerCollision)
        return;
    npc.flags &= ~collidingWithNpc;
    for (const auto& other : host.ram.npcs) {
        if (&other == &npc || !isLive(host, other) || other.flags & (suspended | ignorePlayerCollision) ||
            other.pos.y + other.collisionHeight < npc.pos.y || npc.pos.y + npc.collisionHeight < other.pos.y)
            continue;
        const float depth =
            npc.collisionDiameter * 0.5f + other.collisionDiameter * 0.5f - levelDistance(npc.pos, other.pos);
        if (depth <= 0)
            continue;
        Vec3f overlap{};
        advance(overlap, depth, yawTowards(other.pos, npc.pos));
        npc.pos.x += overlap.x * 0.1f;
        npc.pos.z += overlap.z * 0.1f;
        npc.flags |= collidingWithNpc;
    }
}

void updateNpcs(Host& host) {
    for (auto& npc : host.ram.npcs) {
        if (!isLive(host, npc))
            continue;
        host.blame = slotOf(host, npc).record.address;
        npc.flags&(suspended | inactive) ? collideWithWalls(host, npc) : step(host, npc);
    }
}

void drawNpcs(Host& host) {
    for (auto& npc : host.ram.npcs) {
        if (!isLive(host, npc) || npc.flags & (suspended | inactive | hasNoSprite | invisible))
            continue;
        host.blame = slotOf(host, npc).record.address;
        // The game takes a hiding NPC's from the screen's shroud, which the preview lacks.
        if (!(npc.flags & hiding))
            npc.hideAlpha = 255;
        turnSprite(npc);
        if (npc.onRender)
            host.call(npc.onRender, {c::Value::of(host.pointerTo(npc))});
    }
}

} // namespace diorama::papermario
