// Hitboxes, reading `oInteractStatus`, and the standard ways for an enemy to be hurt and die.
#include "plugins/sm64/calls/call_table.h"
#include "plugins/sm64/calls/helpers.h"
#include "plugins/sm64/runtime/pool.h"
#include "plugins/sm64/surfaces/surfaces.h"

namespace diorama::sm64 {
namespace {

using Hitbox = GuestPtr<ObjectHitbox>;

constexpr std::int32_t deathSound = 0x502C8081, stompSound = 0x50308081, lavaSound = 0x5118A081;
constexpr std::int32_t smallDiveSound = 0x50324081, largeDiveSound = 0x5029A081;

/// `OBJ_ACT_`.
enum Action : std::uint8_t { KnockedAway = 100, KnockedUp, Squished };
/// `ATTACK_HANDLER_`. The others belong to single enemies.
enum Reaction : std::uint8_t { Ignore, Die, Recoil, Flatten, Halt = 5, FlattenForBlueCoin = 8 };

bool hasStatus(const Object& o, int bits) {
    return (o.oInteractStatus & bits) == bits;
}

void dieIfSpent(Host& host, Object& o) {
    if (o.oHealth > 0)
        return;
    spawnMist(host, o);
    if (o.oDeathSound >= 0)
        spawnSound(host, o, o.oDeathSound != 0 ? o.oDeathSound : deathSound);
    if (o.oNumLootCoins < 0)
        spawnStock(host, o, stock_model::blueCoin, "bhvSpawnedBlueCoin");
    spawnLoot(host, o, o.oNumLootCoins, 20);
    if (o.oHealth == 0)
        return markForDeletion(o);
    setHidden(o, true);
    setTangible(o, false);
}

/// Lava, or the bottom of deep water for what sinks.
bool meetsHazard(Host& host, Object& o) {
    bool isDeadly = o.oMoveFlags & move_bit::aboveLava;
    if (o.oMoveFlags & move_bit::underwaterOnGround)
        isDeadly = o.oGravity + o.oBuoyancy <= 0 && findWaterLevel(host, o.oPosX, o.oPosZ) - o.oPosY >= 150;
    else if (!isDeadly && (o.oMoveFlags & move_bit::enteredWater))
        playSound(host, o, o.oWallHitboxRadius < 200 ? smallDiveSound : largeDiveSound);
    if (isDeadly)
        dieIfSpent(host, o);
    return isDeadly;
}

void recoil(Host& host, Object& o, int attack) {
    const auto goesUp = Attack(attack) == Attack::Kick || Attack(attack) == Attack::Fast;
    o.oAction = goesUp ? KnockedUp : KnockedAway;
    o.oForwardVel = goesUp ? 20 : 50;
    o.oVelY = goesUp ? 50 : 30;
    o.oMoveAngleYaw = angleTo(marioOf(host), o);
    clearBits(o.oFlags, object_bit::facesMoveYaw);
}

void flatten(Host& host, Object& o) {
    o.oAction = Squished;
    playSound(host, o, stompSound);
}

void react(Host& host, Object& o, int attack, int reaction) {
    if (reaction == FlattenForBlueCoin)
        o.oNumLootCoins = -1;
    if (reaction == Die)
        dieIfSpent(host, o);
    else if (reaction == Recoil)
        recoil(host, o, attack);
    else if (reaction == Flatten || reaction == FlattenForBlueCoin)
        flatten(host, o);
    else if (reaction == Halt)
        o.oForwardVel = o.oVelY = 0;
    else if (reaction != Ignore && reaction < FlattenForBlueCoin)
        throw c::Fault(fmt::format("attack handler {} belongs to one of the game's own enemies, which the "
                                   "preview lacks",
                                   reaction));
}

/// Returns the kind of attack. Without a table of `reactions`, any attack is deadly.
int handleAttacks(Host& host, Object& o, Hitbox hitbox, int actionAfterHittingMario, c::Address reactions) {
    setHitbox(host, o, hitbox);
    if (meetsHazard(host, o))
        return 1;
    const auto status = std::exchange(o.oInteractStatus, 0);
    if (!(status & status_bit::interacted))
        return 0;
    if (status & status_bit::attackedMario) {
        if (std::exchange(o.oAction, actionAfterHittingMario) != actionAfterHittingMario)
            o.oTimer = 0;
        return 0;
    }
    const auto attack = status & status_bit::attackMask;
    react(host, o, attack, reactions != 0 ? host.memory.read<std::uint8_t>(reactions + attack - 1) : +Die);
    return attack;
}

/// True while the action is the behaviour's own.
bool playStandardAction(Host& host, Object& o, float scale) {
    if (o.oAction < KnockedAway)
        return true;
    setTangible(o, false);
    if (o.oAction > Squished)
        return false;
    updateFloorAndWalls(host, o);
    if (o.header.gfx.animInfo.curAnim)
        holdLastAnimationFrame(host, o);
    using namespace move_bit;
    auto isOver = (o.oMoveFlags & (anyGround | anyWater | hitWall | aboveLava)) ||
                  (o.oAction == KnockedUp && o.oTimer >= 9);
    if (o.oAction == Squished) {
        auto& [width, height, depth] = o.header.gfx.scale;
        const auto isFlat = approachInPlace(height, scale * 0.3F, scale * 0.14F);
        if (isFlat)
            width = depth = scale * 2 - height;
        isOver = isFlat && o.oTimer > 15;
        o.oForwardVel = 0;
    }
    if (isOver)
        dieIfSpent(host, o);
    moveStandard(host, o, -78);
    return false;
}

/// True if it touched Mario without being attacked.
bool dieIfAttacked(Host& host, Object& o, Hitbox hitbox, std::int32_t sound, bool dropsNothing) {
    setHitbox(host, o, hitbox);
    o.oNumLootCoins = dropsNothing ? 0 : o.oNumLootCoins;
    const auto isAttacked = hasStatus(o, status_bit::interacted | status_bit::wasAttacked);
    if (isAttacked) {
        spawnMist(host, o);
        spawnLoot(host, o, o.oNumLootCoins, 20);
        spawnSound(host, o, sound);
        markForDeletion(o);
    }
    return (std::exchange(o.oInteractStatus, 0) & status_bit::interacted) && !isAttacked;
}

void explode(Host& host, Object& o, float size, int coins) {
    spawnMist(host, o, 0, 0, size);
    spawnShards(host, o, 30, stock_model::dirt, 3, 4);
    markForDeletion(o);
    if (coins == 1)
        spawnLoot(host, o, o.oNumLootCoins, 20);
    if (coins == 2)
        spawnBlueLoot(host, o, o.oNumLootCoins, 20, 150);
}

bool sinkInLava(Host& host, Object& o) {
    if (o.oTimer > 30) {
        markForDeletion(o);
        return true;
    }
    o.oPosY -= 10;
    if (o.oTimer % 8 == 0) {
        playSound(host, o, lavaSound);
        auto& smoke = spawnStock(host, o, stock_model::smoke, "bhvBobombBullyDeathSmoke");
        nudge(host, smoke, 20);
        smoke.oForwardVel = host.world.calls.random.within(0, 10);
    }
    return false;
}

bool attackFirstContact(Host& host, const Object& o) {
    const auto hits = o.numCollidedObjs != 0 && o.collidedObjs[0] != host.ram.marioObject;
    if (hits)
        host.object(o.collidedObjs[0]).oInteractStatus |=
            int(Attack::Punch) | status_bit::wasAttacked | status_bit::interacted | status_bit::touchedBobomb;
    return hits;
}

/// As values, so that a handle can find the numbers in the call.
void storeSizes(Host& host, float& radius, c::Value newRadius, c::Value newHeight) {
    const auto field = host.pointerTo(radius);
    host.memory.store(field.address, c::Storage::Float32, newRadius);
    host.memory.store((field + 1).address, c::Storage::Float32, newHeight);
}

void addStatusCalls(CallTable& table) {
    table.both("become_tangible", [](Object& o) { setTangible(o, true); });
    table.current("cur_obj_become_intangible", [](Object& o) { setTangible(o, false); });
    table.add("cur_obj_set_hitbox_radius_and_height", [](Host& host, c::Value radius, c::Value height) {
        storeSizes(host, host.current().hitboxRadius, radius, height);
    });
    table.add("cur_obj_set_hurtbox_radius_and_height", [](Host& host, c::Value radius, c::Value height) {
        storeSizes(host, host.current().hurtboxRadius, radius, height);
    });
    table.current("cur_obj_check_interacted", [](Object& o) {
        return hasStatus(o, status_bit::interacted) && std::exchange(o.oInteractStatus, 0) != 0;
    });
    table.current("cur_obj_clear_interact_status_flag", [](Object& o, int bits) {
        return (std::exchange(o.oInteractStatus, o.oInteractStatus & ~bits) & bits) != 0;
    });
    table.current("cur_obj_was_attacked_or_ground_pounded", [](Host& host, Object& o) {
        const auto isAttacked = hasStatus(o, status_bit::interacted | status_bit::wasAttacked);
        o.oInteractStatus = 0;
        return isAttacked || isPoundedByMario(host, o);
    });
    table.current("cur_obj_check_grabbed_mario", [](Object& o) {
        if (!hasStatus(o, status_bit::grabbedMario))
            return false;
        o.oUnk88 = 1;
        setTangible(o, false);
        return true;
    });
    table.add("obj_attack_collided_from_other_object", attackFirstContact);
}

} // namespace

void addCombatCalls(CallTable& table) {
    addStatusCalls(table);
    table.current("obj_handle_attacks", handleAttacks);
    table.current("obj_check_attacks", [](Host& host, Object& o, Hitbox hitbox, int action) {
        return handleAttacks(host, o, hitbox, action, 0);
    });
    table.current("obj_update_standard_actions", playStandardAction);
    table.current("obj_die_if_health_non_positive", dieIfSpent);
    table.current("obj_die_if_above_lava_and_health_non_positive", meetsHazard);
    table.current("obj_set_knockback_action", recoil);
    table.current("obj_set_squished_action", flatten);
    table.current("cur_obj_set_hitbox_and_die_if_attacked", dieIfAttacked);
    table.current("obj_explode_and_spawn_coins", explode);
    table.current("obj_lava_death", sinkInLava);
    table.current("obj_move_for_one_second", [](Host& host, Object& o, int nextAction) {
        updateFloorAndWalls(host, o);
        holdLastAnimationFrame(host, o);
        if (o.oTimer <= 30)
            moveStandard(host, o, -78);
        else
            o.oAction = nextAction;
        return o.oTimer > 30;
    });
}

} // namespace diorama::sm64
