#include "plugins/papermario/npc/encounters.h"

#include <algorithm>
#include <cmath>

namespace diorama::papermario {
namespace {

/// `ENEMY_ANIM_IDLE`, which the other fifteen follow.
constexpr std::uint32_t firstTableAnimation = 0x201;

using NpcPtr = GuestPtr<Npc>;

float asFloat(std::int32_t word) {
    return std::bit_cast<float>(word);
}

std::int32_t asWord(float value) {
    return std::bit_cast<std::int32_t>(value);
}

std::int16_t toShort(double value) {
    return static_cast<std::int16_t>(truncate(value));
}

/// A movement keeps to the NPC that its first call found.
Callable movement(int keptIn, Status (*step)(Args&, Npc&)) {
    return [=](Args& args) {
        auto& kept = args.script.functionTemp[keptIn];
        if (args.isFirst) {
            const auto* npc = resolveNpc(args.host, args.script, args.integer(0));
            if (!npc)
                return Status::Done;
            args.script.functionTemp[0] = 1;
            kept = static_cast<std::int32_t>(args.host.pointerTo(*npc).address);
        }
        return step(args, args.host.at(NpcPtr{static_cast<Address>(kept)}));
    };
}

/// Either the frames follow from the speed, or the speed from the frames.
std::int32_t pace(Npc& npc, std::int32_t frames) {
    const float distance = levelDistance(npc.pos, npc.moveToPos);
    if (frames == 0)
        return truncate(distance / npc.moveSpeed);
    npc.moveSpeed = distance / frames;
    return frames;
}

Status walk(Args& args, Npc& npc) {
    if (args.isFirst) {
        npc.moveToPos = {static_cast<float>(args.integer(1)), npc.moveToPos.y,
                         static_cast<float>(args.integer(2))};
        npc.duration = toShort(pace(npc, toShort(args.integer(3))));
        npc.duration += npc.duration == 0;
    }
    npc.yaw = yawTowards(npc.pos, npc.moveToPos);
    advance(npc.pos, npc.moveSpeed, npc.yaw);
    return levelDistance(npc.pos, npc.moveToPos) <= std::max(npc.moveSpeed, 1.0f) ? Status::DoneAndYield
                                                                                  : Status::Block;
}

template <bool turns>
Status jump(Args& args, Npc& npc) {
    auto& heading = args.script.functionTemp[2];
    if (args.isFirst) {
        npc.moveToPos = args.point(1);
        const bool isFar = levelDistance(npc.pos, npc.moveToPos) > 2;
        heading = asWord(isFar ? yawTowards(npc.pos, npc.moveToPos) : 0);
        if (turns && isFar)
            npc.yaw = asFloat(heading);
        npc.duration = toShort(pace(npc, toShort(args.integer(4))));
        npc.jumpVel = npc.jumpScale * npc.duration / 2 + (npc.moveToPos.y - npc.pos.y) / npc.duration;
        npc.flags |= npc_flag::jumping;
    }
    advance(npc.pos, npc.moveSpeed, asFloat(heading));
    npc.pos.y += std::exchange(npc.jumpVel, npc.jumpVel - npc.jumpScale);
    if (--npc.duration >= 0)
        return Status::Block;
    npc.pos = npc.moveToPos;
    npc.jumpVel = 0;
    npc.flags &= ~npc_flag::jumping;
    return Status::DoneAndYield;
}

Status fly(Args& args, Npc& npc) {
    // The game keeps the start in LVar3 to LVar5, and the time in LVar6.
    auto& locals = args.script.varTable;
    auto &frames = locals[6], &arc = args.script.functionTemp[2], &easing = args.script.functionTemp[3];
    const std::array axes{&Vec3f::x, &Vec3f::y, &Vec3f::z};
    if (args.isFirst) {
        npc.moveToPos = {args.real(1), args.real(2), args.real(3)};
        frames = args.integer(4);
        arc = args.integer(5);
        easing = args.integer(6);
        for (int axis = 0; axis < 3; ++axis)
            locals[3 + axis] = asWord(npc.pos.*axes[axis]);
        npc.duration = 0;
        npc.yaw = yawTowards(npc.pos, npc.moveToPos);
        npc.planarFlyDist = levelDistance(npc.pos, npc.moveToPos);
        frames = pace(npc, frames);
    }
    for (int axis = 0; axis < 3; ++axis)
        npc.pos.*axes[axis] =
            ease(easing, asFloat(locals[3 + axis]), npc.moveToPos.*axes[axis], npc.duration, frames);
    if (++npc.duration >= frames) {
        npc.pos = npc.moveToPos;
        return Status::Done;
    }
    const auto nonZero = [](float value) { return value == 0 ? 1 : value; };
    npc.planarFlyDist = nonZero(npc.planarFlyDist);
    npc.pos.y += arc * sinDegrees(static_cast<float>(
                           (1.0 - nonZero(levelDistance(npc.pos, npc.moveToPos)) / npc.planarFlyDist) * 180));
    return Status::Block;
}

void beginTurn(Args& args, Npc& npc, float goal, std::int32_t frames) {
    const float way = goal - npc.yaw;
    auto& kept = args.script.functionTemp;
    kept = {kept[0], asWord(npc.yaw), asWord(way + (way < -180 ? 360.0f : way > 180 ? -360.0f : 0)), frames};
    npc.duration = 0;
}

Status turn(Args& args, Npc& npc) {
    const auto [unused, start, way, frames] = args.script.functionTemp;
    if (frames <= 0) {
        npc.yaw += asFloat(way);
        return Status::Done;
    }
    npc.yaw = wrapAngle(asFloat(start) + asFloat(way) * ++npc.duration / frames);
    return npc.duration < frames ? Status::Block : Status::DoneAndYield;
}

Status turnToYaw(Args& args, Npc& npc) {
    if (args.isFirst && args.integer(2) == 0) {
        npc.yaw += args.integer(1) - npc.yaw;
        return Status::Done;
    }
    if (args.isFirst)
        beginTurn(args, npc, static_cast<float>(args.integer(1)), args.integer(2));
    return turn(args, npc);
}

Status turnToPlayer(Args& args, Npc& npc) {
    if (args.isFirst)
        beginTurn(args, npc, yawTowards(npc.pos, args.host.ram.player.pos), args.integer(1));
    return turn(args, npc);
}

Status turnToNpc(Args& args, Npc& npc) {
    if (args.isFirst) {
        const auto* other = resolveNpc(args.host, args.script, args.integer(1));
        if (!other)
            return Status::Done;
        beginTurn(args, npc, yawTowards(npc.pos, other->pos), args.integer(2));
    }
    return turn(args, npc);
}

void showShadow(Npc& npc, bool shown) {
    if (shown != ((npc.flags & npc_flag::hasShadow) != 0))
        setBits(npc.flags, npc_flag::hasShadow | npc_flag::dirtyShadow, shown);
}

void decorate(Host& host, Npc& npc, std::uint32_t slot, std::int32_t type) {
    if (slot >= npc.decorationType.size())
        host.fail("an NPC has decorations 0 and 1, but no {}", static_cast<std::int32_t>(slot));
    npc.decorationType[slot] = static_cast<std::int8_t>(type);
}

Npc& npcInSlot(Host& host, std::int32_t slot) {
    if (slot < 0 || slot >= maxNpcs)
        host.fail("there is no NPC slot {}", slot);
    return host.ram.npcs[slot];
}

void addSetters(Registry& registry) {
    const auto add = [&](const char* name, void (*body)(Args&, Npc&)) {
        registry.action(name, [body](Args& args) {
            if (auto* npc = resolveNpc(args.host, args.script, args.integer(0)))
                body(args, *npc);
        });
    };
    add("SetNpcPos", [](Args& args, Npc& npc) {
        npc.colliderPos = npc.pos = args.point(1);
        npc.flags |= npc_flag::dirtyShadow;
    });
    add("GetNpcPos", [](Args& args, Npc& npc) {
        args.set(1, truncate(npc.pos.x));
        args.set(2, truncate(npc.pos.y));
        args.set(3, truncate(npc.pos.z));
    });
    add("SetNpcAnimation", [](Args& args, Npc& npc) {
        const auto index = (npc.curAnim = args.integer(1)) - firstTableAnimation;
        if (index < 16)
            npc.curAnim =
                args.host.memory.peek<std::uint32_t>(requireEnemy(args.host, npc.npcID).animList + 4 * index);
    });
    add("SetNpcCollisionSize", [](Args& args, Npc& npc) {
        npc.collisionHeight = toShort(args.integer(1));
        npc.collisionDiameter = toShort(args.integer(2));
        args.host.memory.markWritten(args.host.pointerTo(npc.collisionDiameter).address, 4);
    });
    add("GetNpcAnimation", [](Args& args, Npc& npc) { args.set(1, static_cast<std::int32_t>(npc.curAnim)); });
    add("SetNpcAnimationSpeed", [](Args& args, Npc& npc) { npc.animationSpeed = args.real(1); });
    add("GetNpcPointer", [](Args& args, Npc& npc) {
        args.set(1, static_cast<std::int32_t>(args.host.pointerTo(npc).address));
    });
    add("SetNpcYaw", [](Args& args, Npc& npc) { setYaw(npc, static_cast<float>(args.integer(1))); });
    add("GetNpcYaw", [](Args& args, Npc& npc) { args.set(1, truncate(wrapAngle(npc.yaw))); });
    add("SetNpcSpeed", [](Args& args, Npc& npc) { npc.moveSpeed = args.real(1); });
    add("SetNpcJumpscale", [](Args& args, Npc& npc) { npc.jumpScale = args.real(1); });
    add("SetNpcRotation", [](Args& args, Npc& npc) { npc.rot = {args.real(1), args.real(2), args.real(3)}; });
    add("SetNpcRotationPivot", [](Args& args, Npc& npc) { npc.rotPivotOffsetY = args.real(1); });
    add("SetNpcScale", [](Args& args, Npc& npc) { npc.scale = {args.real(1), args.real(2), args.real(3)}; });
    add("SetNpcFlagBits", [](Args& args, Npc& npc) { setBits(npc.flags, args.word(1), args.integer(2)); });
    add("SetNpcCollisionChannel", [](Args& args, Npc& npc) { npc.collisionChannel = args.word(1); });
    add("EnableNpcShadow", [](Args& args, Npc& npc) { showShadow(npc, args.integer(1)); });
    add("SetNpcDecoration",
        [](Args& args, Npc& npc) { decorate(args.host, npc, args.integer(1), args.integer(2)); });
}

void addFunctions(Registry& registry) {
    const auto orNull = [](Host& host, const Npc* npc) { return npc ? host.pointerTo(*npc) : NpcPtr{}; };
    registry.function("get_npc_unsafe",
                      [](Host& host, std::int32_t id) { return host.pointerTo(requireNpc(host, id)); });
    registry.function("get_npc_safe",
                      [=](Host& host, std::int32_t id) { return orNull(host, findNpc(host, id)); });
    registry.function("get_npc_by_index", [=](Host& host, std::int32_t slot) {
        const auto& npc = npcInSlot(host, slot);
        return orNull(host, slotOf(host, npc).object ? &npc : nullptr);
    });
    registry.function("resolve_npc", [=](Host& host, GuestPtr<Evt> script, std::int32_t id) {
        return orNull(host, resolveNpc(host, host.at(script), id));
    });
    for (const auto* name : {"create_basic_npc", "create_standard_npc", "create_peach_npc"})
        registry.function(name, [](Host& host, GuestPtr<NpcBlueprint> blueprint) {
            return static_cast<std::int32_t>(&createNpc(host, host.memory.read(blueprint)) -
                                             host.ram.npcs.data());
        });
    registry.function("free_npc", [](Host& host, NpcPtr npc) { freeNpc(host, host.at(npc)); });
    registry.function("free_npc_by_index",
                      [](Host& host, std::int32_t slot) { freeNpc(host, npcInSlot(host, slot)); });
    registry.function("set_npc_yaw", [](Host& host, NpcPtr npc, float yaw) { setYaw(host.at(npc), yaw); });
    registry.function("npc_move_heading", [](Host& host, NpcPtr npc, float distance, float yaw) {
        advance(host.at(npc).pos, distance, yaw);
    });
    registry.function("enable_npc_shadow", [](Host& host, NpcPtr npc) { showShadow(host.at(npc), true); });
    registry.function("disable_npc_shadow", [](Host& host, NpcPtr npc) { showShadow(host.at(npc), false); });
    registry.function("npc_set_decoration", [](Host& host, NpcPtr npc, std::int32_t slot, std::int32_t type) {
        decorate(host, host.at(npc), slot, type);
    });
    registry.function("npc_remove_decoration", [](Host& host, NpcPtr npc, std::int32_t slot) {
        decorate(host, host.at(npc), slot, 0);
    });
    registry.function("npc_do_world_collision",
                      [](Host& host, NpcPtr npc) { collideWithWalls(host, host.at(npc)); });
    registry.function("npc_do_other_npc_collision",
                      [](Host& host, NpcPtr npc) { collideWithNpcs(host, host.at(npc)); });
    registry.function("npc_do_player_collision", [](Host& host, NpcPtr npc) -> std::int32_t {
        return collideWithPlayer(host, host.at(npc));
    });
    using Real = GuestPtr<float>;
    registry.function(
        "npc_raycast_down_sides",
        [](Host& host, std::uint32_t channel, Real x, Real y, Real z, Real depth) -> std::int32_t {
            const auto floor = findFloor(host, {.collisionChannel = channel},
                                         {host.at(x), host.at(y), host.at(z)}, host.at(depth));
            if (floor) {
                host.at(y) = floor->point.y;
                host.at(depth) = floor->depth;
            }
            return floor.has_value();
        });
    registry.function("npc_test_move_simple_with_slipping",
                      [](Host& host, std::uint32_t channel, Real x, Real y, Real z, float distance, float yaw,
                         float, float diameter) -> std::int32_t {
                          Vec3f feet{host.at(x), host.at(y), host.at(z)};
                          const auto wall = moveAgainstWall(host, channel, feet, distance, yaw, diameter);
                          host.at(x) = feet.x;
                          host.at(z) = feet.z;
                          return wall.has_value();
                      });
}

} // namespace

void addNpcCalls(Registry& registry) {
    addSetters(registry);
    addFunctions(registry);
    registry.callable("NpcMoveTo", movement(1, walk));
    registry.callable("NpcJump0", movement(1, jump<true>));
    registry.callable("NpcJump1", movement(1, jump<false>));
    registry.callable("NpcFlyTo", movement(1, fly));
    registry.callable("InterpNpcYaw", movement(0, turnToYaw));
    registry.callable("NpcFacePlayer", movement(0, turnToPlayer));
    registry.callable("NpcFaceNpc", movement(0, turnToNpc));
    registry.action("CreateNpc", [](Args& args) {
        auto& npc = createNpc(args.host, {.initialAnim = args.integer(1)});
        npc.npcID = static_cast<std::int8_t>(args.integer(0));
        showShadow(npc, false);
    });
    registry.action("DeleteNpc",
                    [](Args& args) { freeNpc(args.host, requireNpc(args.host, args.integer(0))); });
}

} // namespace diorama::papermario
