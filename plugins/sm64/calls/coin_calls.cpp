// The stock coins: placed ones, formations, and those that an enemy drops.
#include "plugins/sm64/calls/call_table.h"
#include "plugins/sm64/calls/helpers.h"
#include "plugins/sm64/surfaces/surfaces.h"

namespace diorama::sm64 {
namespace {

constexpr RawField<std::uint32_t> collectedCoins{0x1B}, sitsOnFloor{0x1C}, bounceCount{0x4A};
constexpr RawField<float> extraUpSpeed{0x22};
constexpr std::int32_t spurtSound = 0x38300081, dropSound = 0x30364081;

/// `COIN_FORMATION_ACT_` and `COIN_FORMATION_BP_`.
enum FormationAction : std::uint8_t { Waiting, Showing, Withdrawing };
enum Formation : std::uint8_t { Row, Column, FlatRing, UprightRing, Arrow, ShapeBits = 7, Flying = 0x10 };

/// What `obj_set_hitbox` does with the coin's hitbox, which is in no file that a handle could change.
void giveCoinHitbox(Object& o, int value) {
    constexpr std::uint32_t hasHitbox = 1 << 30, coinInteraction = 0x10;
    if (!(std::exchange(o.oFlags, o.oFlags | hasHitbox) & hasHitbox)) {
        o.oInteractType = coinInteraction;
        o.oDamageOrCoinValue = value;
        o.oHealth = o.oNumLootCoins = 0;
        setTangible(o, true);
    }
    o.hitboxRadius = o.header.gfx.scale[0] * 100;
    o.hitboxHeight = o.header.gfx.scale[1] * 64;
    o.hurtboxRadius = o.hurtboxHeight = o.hitboxDownOffset = 0;
}

void becomeYellowCoin(Host& host, Object& o) {
    o.behavior = stockScript(host, "bhvYellowCoin");
    giveCoinHitbox(o, 1);
}

void dropShadowIfHigh(Host& host, Object& o, float height) {
    o.oFloorHeight = findFloor(host, placeOf(o)).height;
    if (std::abs(o.oPosY - o.oFloorHeight) > height)
        o.header.gfx.sharedChild = host.ram.loadedGraphNodes[stock_model::yellowCoinNoShadow];
}

void vanishInSparkles(Host& host, Object& o) {
    spawnStock(host, o, stock_model::sparkles, "bhvGoldenCoinSparkles");
    markForDeletion(o);
}

bool vanishIfCollected(Host& host, Object& o) {
    const auto isCollected =
        (o.oInteractStatus & (status_bit::interacted | status_bit::touchedBobomb)) == status_bit::interacted;
    if (isCollected)
        vanishInSparkles(host, o);
    else
        o.oInteractStatus = 0;
    return isCollected;
}

void spin(Object& o) {
    o.oAnimState = wrapped(std::int64_t{o.oAnimState} + 1);
}

void initPlacedCoin(Host& host, Object& o) {
    becomeYellowCoin(host, o);
    findRoom(host, o);
    dropShadowIfHigh(host, o, 500);
    if (o.oFloorHeight < lowestFloor)
        markForDeletion(o);
}

/// Empty if the shape has fewer coins.
std::optional<Vec3s> placeInFormation(int shape, int index) {
    constexpr std::array<Vec3s, 8> arrow{{{0, 0, -150},
                                          {0, 0, -50},
                                          {0, 0, 50},
                                          {0, 0, 150},
                                          {-50, 0, 100},
                                          {-100, 0, 50},
                                          {50, 0, 100},
                                          {100, 0, 50}}};
    const auto sine = sins(index * 0x2000), cosine = coss(index * 0x2000);
    if (shape <= Column && index >= 5)
        return {};
    switch (shape) {
    case Row: return Vec3s{0, 0, narrowed(index * 160 - 320)};
    case Column: return Vec3s{0, narrowed(index * 128), 0};
    case FlatRing: return Vec3s{truncated16(sine * 300), 0, truncated16(cosine * 300)};
    case UprightRing: return Vec3s{truncated16(cosine * 200), truncated16(sine * 200 + 200), 0};
    case Arrow: return arrow[index];
    default: return Vec3s{};
    }
}

void showFormation(Host& host, Object& o) {
    const auto shape = o.oBhvParams2ndByte & ShapeBits;
    const auto floats = shape == Column || shape == UprightRing || (o.oBhvParams2ndByte & Flying);
    for (std::int16_t index = 0; index < 8; ++index) {
        const auto place = placeInFormation(shape, index);
        if (!place || (collectedCoins.of(o) >> index & 1))
            continue;
        const auto [x, y, z] = *place;
        const auto script = stockScript(host, "bhvCoinFormationSpawn");
        sitsOnFloor.set(spawnRelative(host, index, x, y, z, o, stock_model::yellowCoin, script), !floats);
    }
}

void updateFormation(Host& host, Object& o) {
    if (o.oAction == Waiting && o.oDistanceToMario < 2000) {
        showFormation(host, o);
        o.oAction = Showing;
    } else if (o.oAction == Showing && o.oDistanceToMario > 2100) {
        o.oAction = Withdrawing;
    } else if (o.oAction == Withdrawing) {
        o.oAction = Waiting;
    }
    setRespawnBits(host, o, static_cast<std::uint8_t>(collectedCoins.of(o)));
}

void initFormationCoin(Host& host, Object& o) {
    becomeYellowCoin(host, o);
    findRoom(host, o);
    if (sitsOnFloor.of(o) == 0)
        return dropShadowIfHigh(host, o, 250);
    o.oPosY += 300;
    o.oFloorHeight = findFloor(host, placeOf(o)).height;
    if (o.oFloorHeight >= lowestFloor && o.oFloorHeight <= o.oPosY)
        o.oPosY = o.oFloorHeight;
    else
        markForDeletion(o);
}

void updateFormationCoin(Host& host, Object& o) {
    auto& formation = host.object(o.parentObj);
    if (o.oTimer == 0) {
        initFormationCoin(host, o);
    } else {
        spin(o);
        if (vanishIfCollected(host, o))
            collectedCoins.set(formation, collectedCoins.of(formation) | 1U << (o.oBhvParams2ndByte & 7));
    }
    if (formation.oAction == Withdrawing)
        markForDeletion(o);
}

void initLoot(Host& host, Object& o) {
    auto& random = host.world.calls.random;
    o.oVelY = random.within(30, 10) + extraUpSpeed.of(o);
    o.oForwardVel = random.within(0, 10);
    o.oMoveAngleYaw = random.next();
    becomeYellowCoin(host, o);
    setTangible(o, false);
}

/// Once it has come to rest it bounces no more, and rolls downhill.
void rollLoot(Object& o, const Surface& floor) {
    o.oSubAction = o.oMoveFlags & move_bit::onGround ? 1 : o.oSubAction;
    if (o.oSubAction != 1)
        return;
    o.oBounciness = 0;
    if (floor.normal[1] < 0.9)
        turnMoveYaw(o, yawOf(floor.normal), 0x400);
}

void updateLoot(Host& host, Object& o) {
    using namespace move_bit;
    updateFloorAndWalls(host, o);
    bounceOffWall(o);
    moveStandard(host, o, -62);
    if (o.oFloor)
        rollLoot(o, host.memory.view(o.oFloor));
    if (o.oVelY < 0)
        setTangible(o, true);
    if (o.oTimer == 0)
        playSound(host, o, spurtSound);
    if (o.oMoveFlags & bounce) {
        bounceCount.set(o, bounceCount.of(o) + 1);
        if (bounceCount.of(o) <= 5)
            playSound(host, o, dropSound);
    }
    if (waitThenBlink(o, 400, 20) ||
        ((o.oMoveFlags & landed) && (o.oMoveFlags & (aboveLava | aboveDeathBarrier))))
        markForDeletion(o);
    vanishIfCollected(host, o);
}

void initRollingCoin(Object& o, int value, float friction) {
    giveCoinHitbox(o, value);
    o.oGravity = 3;
    o.oFriction = friction;
    o.oBuoyancy = 1.5F;
}

bool isBounce(std::int16_t stepFlags) {
    return (stepFlags & (step_bit::grounded | step_bit::noYVelocity)) == step_bit::grounded;
}

std::int16_t rollCoin(Host& host, Object& o) {
    const auto result = stepObject(host, o);
    const auto floor = host.ram.surfaces.stepFloor;
    checkFloorDeath(o, result, floor ? &host.memory.view(floor) : nullptr);
    if (isBounce(result))
        playSound(host, o, dropSound);
    return result;
}

void vanishIfTouched(Host& host, Object& o) {
    if (!(o.oInteractStatus & status_bit::interacted))
        return;
    vanishInSparkles(host, o);
    o.oInteractStatus = 0;
}

void updateRollingCoin(Host& host, Object& o) {
    enum Action : std::uint8_t { Rolling, Blinking, InLava = 100, OnDeathPlane };
    if (o.oAction == Rolling) {
        rollCoin(host, o);
        setTangible(o, o.oTimer >= 10);
        o.oAction = o.oTimer > 300 ? Blinking : o.oAction;
    } else if (o.oAction == Blinking) {
        rollCoin(host, o);
        flickerAndDisappear(o, 0);
    } else if (o.oAction == InLava || o.oAction == OnDeathPlane) {
        markForDeletion(o);
    }
    vanishIfTouched(host, o);
}

void updateFleeingCoin(Host& host, Object& o) {
    enum Action : std::uint8_t { Appearing, Fleeing, Resting, Tired, Blinking };
    const auto isWithin = [&](int distance) {
        return isMarioNear(host, o.oPosX, o.oPosY, o.oPosZ, distance);
    };
    const auto action = o.oAction;
    if (action == Appearing) {
        if (o.oTimer == 0 || o.oTimer == 15)
            setTangible(o, o.oTimer == 15);
        o.oVelY = o.oTimer == 0 ? 50 : o.oVelY;
        o.oAction = o.oTimer == 15 ? Fleeing : Appearing;
        stepObject(host, o);
    } else if (action == Fleeing) {
        o.oMoveAngleYaw = wrapped(std::int64_t{o.oAngleToMario} + 0x8000);
        o.oForwardVel = 15;
        const auto result = rollCoin(host, o);
        o.oVelY += isBounce(result) ? 18 : 0;
        o.oAction = !isWithin(1000) ? Resting : result & step_bit::hitWall ? Tired : o.oAction;
    } else if (action == Resting) {
        rollCoin(host, o);
        o.oAction = o.oTimer > 150 ? Tired : isWithin(500) ? Fleeing : o.oAction;
        setHidden(o, !isWithin(3000));
    } else if (action == Tired) {
        rollCoin(host, o);
        o.oAction = o.oTimer > 60 ? Blinking : o.oAction;
    } else if (action == Blinking) {
        rollCoin(host, o);
        flickerAndDisappear(o, 0);
    }
    vanishIfTouched(host, o);
}

void dropLoot(Host& host, Object& o, int count, float baseSpeed, float range, int model,
              std::string_view script) {
    const auto floor = findFloor(host, placeOf(o)).height;
    const auto height = o.oPosY - floor > 100 ? o.oPosY : floor;
    for (; count > 0 && o.oNumLootCoins > 0; --count) {
        --o.oNumLootCoins;
        auto& coin = spawnStock(host, o, model, script);
        scatterSideways(host, coin, range);
        coin.oPosY = height;
        extraUpSpeed.set(coin, baseSpeed);
    }
}

void addLootCalls(CallTable& table) {
    table.add("obj_spawn_loot_yellow_coins", spawnLoot);
    table.add("obj_spawn_loot_blue_coins", spawnBlueLoot);
    table.current("cur_obj_spawn_loot_blue_coin", [](Host& host, Object& o) {
        if (o.oNumLootCoins < 5)
            return;
        o.oNumLootCoins -= 5;
        spawnStock(host, o, stock_model::blueCoin, "bhvSpawnedBlueCoin");
    });
    table.current("cur_obj_spawn_loot_coin_at_mario_pos", [](Host& host, Object& o) {
        if (o.oNumLootCoins < 1)
            return;
        o.oNumLootCoins -= 1;
        auto& coin = spawnStock(host, o, stock_model::yellowCoin, "bhvSingleCoinGetsSpawned");
        moveTo(coin, placeOf(marioOf(host)));
        coin.oVelY = 30;
    });
    table.add("obj_spawn_yellow_coins", [](Host& host, Object& o, std::int8_t count) {
        auto& random = host.world.calls.random;
        for (; count > 0; --count) {
            auto& coin = spawnStock(host, o, stock_model::yellowCoin, "bhvMovingYellowCoin");
            coin.oForwardVel = random.within(0, 20);
            coin.oVelY = random.within(20, 40);
            coin.oMoveAngleYaw = random.next();
        }
    });
    table.current("bhv_spawned_coin_init", initLoot);
    table.current("bhv_spawned_coin_loop", updateLoot);
    table.current("bhv_blue_coin_sliding_jumping_init", [](Object& o) { initRollingCoin(o, 5, 0.98F); });
    table.current("bhv_blue_coin_jumping_loop", updateFleeingCoin);
    table.current("bhv_moving_yellow_coin_init", [](Object& o) { initRollingCoin(o, 1, 1); });
    table.current("bhv_moving_yellow_coin_loop", updateRollingCoin);
}

} // namespace

void spawnLoot(Host& host, Object& o, std::int32_t count, float baseSpeed) {
    dropLoot(host, o, count, baseSpeed, 0, stock_model::yellowCoin, "bhvSingleCoinGetsSpawned");
}

void spawnBlueLoot(Host& host, Object& o, std::int32_t count, float baseSpeed, std::int16_t range) {
    dropLoot(host, o, count, baseSpeed, range, stock_model::blueCoin, "bhvBlueCoinJumping");
}

void addCoinCalls(CallTable& table) {
    addLootCalls(table);
    table.current("bhv_coin_sparkles_init", vanishIfCollected);
    table.current("bhv_yellow_coin_init", initPlacedCoin);
    table.current("bhv_yellow_coin_loop", [](Host& host, Object& o) {
        spin(o);
        vanishIfCollected(host, o);
    });
    table.current("bhv_temp_coin_loop", [](Host& host, Object& o) {
        spin(o);
        vanishIfCollected(host, o);
        if (waitThenBlink(o, 200, 20))
            markForDeletion(o);
    });
    table.current("bhv_coin_formation_init",
                  [](Object& o) { collectedCoins.set(o, o.oBhvParams >> 8 & 0xFF); });
    table.current("bhv_coin_formation_loop", updateFormation);
    table.current("bhv_coin_formation_spawn_loop", updateFormationCoin);
    table.current("bhv_coin_sparkles_loop", [](Object& o) { scaleEvenly(o, 0.6F); });
    table.current("bhv_golden_coin_sparkles_loop", [](Host& host, Object& o) {
        scatterSideways(host, spawnStock(host, o, stock_model::sparkles, "bhvCoinSparkles"), 30);
    });
}

} // namespace diorama::sm64
