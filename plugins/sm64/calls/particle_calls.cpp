// Mist, shards, sparkles and ripples. They are only for show, but they take slots and draw random numbers.
#include "plugins/sm64/calls/call_table.h"
#include "plugins/sm64/calls/helpers.h"
#include "plugins/sm64/runtime/pool.h"
#include "plugins/sm64/surfaces/surfaces.h"

namespace diorama::sm64 {
namespace {

/// `struct SpawnParticlesInfo`.
struct Burst {
    std::int8_t parameter, count;
    std::uint8_t model;
    std::int8_t offsetY, leastForward, forwardSpread, leastUp, upSpread, gravity, drag;
    float leastSize, sizeSpread;
};

enum PuffKind : std::uint8_t { Shrinking = 2, Growing };

void spawnBurst(Host& host, Object& o, const Burst& burst) {
    const int freeSlots = poolSize - host.ram.prevFrameObjectCount;
    const int most = freeSlots < 30 ? 0 : freeSlots < 90 ? 10 : INT8_MAX;
    auto& random = host.world.calls.random;
    const auto script = stockScript(host, "bhvWhitePuffExplosion");
    for (auto left = std::min<int>(burst.count, most); left > 0; --left) {
        auto& puff = spawn(host, o, burst.model, script);
        scaleEvenly(puff, random.within(burst.leastSize * 0.1F, burst.sizeSpread * 0.1F));
        puff.oMoveAngleYaw = random.next();
        puff.oForwardVel = random.within(burst.leastForward, burst.forwardSpread);
        puff.oVelY = random.within(burst.leastUp, burst.upSpread);
        puff.oPosY += burst.offsetY;
        puff.oBhvParams2ndByte = burst.parameter;
        puff.oGravity = burst.gravity;
        puff.oDragStrength = burst.drag;
    }
}

void updatePuff(Object& o) {
    constexpr RawField<float> fullSize{0x1B};
    constexpr RawField<std::int32_t> fade{0x1C}, grows{0x1D};
    constexpr int opaque = 254;
    if (o.oTimer == 0) {
        aimVelocity(o);
        fullSize.set(o, o.header.gfx.scale[0]);
        if (const auto kind = o.oBhvParams2ndByte; kind == Shrinking || kind == Growing) {
            o.oOpacity = opaque;
            fade.set(o, kind == Growing ? -13 : -21);
            grows.set(o, kind == Growing);
        }
    }
    moveWithGravity(o);
    applyDrag(o, o.oDragStrength);
    o.oVelY = std::min(o.oVelY, 100.0F);
    const auto fades = o.oOpacity != 0;
    if (fades) {
        o.oOpacity = wrapped(std::int64_t{o.oOpacity} + fade.of(o));
        const double share = grows.of(o) != 0 ? double{opaque} - o.oOpacity : o.oOpacity;
        scaleEvenly(o, static_cast<float>(fullSize.of(o) * (share / opaque)));
    }
    if (o.oTimer > 20 || (fades && o.oOpacity < 2))
        markForDeletion(o);
}

void spawnSparkleSpiral(Host& host, Object& o, int count, int radius, int rise, int turn) {
    if (count == 0)
        throw c::Fault("spawn_sparkle_particles divides by its count, which is 0");
    auto& start = host.world.calls.sparkleAngle;
    for (std::int64_t index = 0; index < count; ++index) {
        const auto angle = narrowed(start + index * (0x10000 / count));
        const auto reach = static_cast<float>(radius);
        spawnRelative(host, 0, truncated16(sins(angle) * reach), narrowed((index + 1) * rise),
                      truncated16(coss(angle) * reach), o, stock_model::none,
                      stockScript(host, "bhvSparkleSpawn"));
    }
    start = narrowed(start + std::int64_t{turn} * 0x100);
}

void emitSparkle(Host& host, Object& o) {
    if (hasFreeSlot(host.world)) {
        auto& sparkle = spawnStock(host, o, stock_model::sparkleAnimation, "bhvSparkle");
        scatter(host, sparkle, 90);
        scaleEvenly(sparkle, host.world.calls.random.nextFloat());
    }
    if (o.oTimer >= 2)
        markForDeletion(o);
}

void popAtSurface(Host& host, Object& o) {
    if (o.oPosY <= findWaterLevel(host, o.oPosX, o.oPosZ))
        return;
    if (hasFreeSlot(host.world))
        moveTo(spawnAtOrigin(host, o, stock_model::smallSplash, stockScript(host, "bhvBubbleSplash")),
               sum(placeOf(o), {0, 5, 0}));
    markForDeletion(o);
}

void bounceNumber(Host& host, Object& o) {
    o.oPosY += o.oVelY;
    o.oVelY = o.oVelY - 2 < -21 ? 14 : o.oVelY - 2;
    if (o.oTimer != 35)
        return;
    spawnStock(host, o, stock_model::sparkles, "bhvGoldenCoinSparkles").oPosY -= 30;
    markForDeletion(o);
}

void addStockFunctions(CallTable& table) {
    table.current("bhv_white_puff_exploding_loop", updatePuff);
    table.current("bhv_sparkle_spawn_loop", emitSparkle);
    table.current("bhv_object_water_wave_init",
                  [](Host& host, Object& o) { o.oPosY = findWaterLevel(host, o.oPosX, o.oPosZ); });
    table.current("bhv_object_water_wave_loop", [](Host& host, Object& o) {
        if (host.ram.globalTimer % 16 == 0)
            markForDeletion(o);
    });
    table.current("bhv_object_bubble_init", [](Host& host, Object& o) { nudge(host, o, 30); });
    table.current("bhv_object_bubble_loop", popAtSurface);
    table.current("bhv_bubble_splash_init", [](Host& host, Object& o) {
        o.oPosY = findWaterLevel(host, o.oPosX, o.oPosZ) + 5;
        o.header.gfx.scale = {0.5F, 1, 0.5F};
    });
    table.current("bhv_bobomb_bully_death_smoke_init", [](Object& o) {
        scaleEvenly(o, 10);
        o.oPosY -= 300;
    });
    table.current("bhv_dust_smoke_loop", [](Object& o) {
        moveTo(o, sum(placeOf(o), velocityOf(o)));
        if (auto& age = o.oCustom[0]; age++ == 10)
            markForDeletion(o);
    });
    table.current("bhv_orange_number_init", [](Object& o) {
        o.oVelY = 26;
        o.oAnimState = o.oBhvParams2ndByte;
    });
    table.current("bhv_orange_number_loop", bounceNumber);
}

} // namespace

void nudge(Host& host, Object& o, float range) {
    for (auto* coordinate : {&o.oPosX, &o.oPosY, &o.oPosZ})
        *coordinate += host.world.calls.random.within(0, range);
}

void spawnMist(Host& host, Object& o, std::int32_t count, std::int32_t offsetY, float size) {
    spawnBurst(host, o,
               {.parameter = Shrinking,
                .count = static_cast<std::int8_t>(count == 0   ? 20
                                                  : count > 20 ? count
                                                               : 4),
                .model = stock_model::mist,
                .offsetY = static_cast<std::int8_t>(offsetY),
                .leastForward = 40,
                .forwardSpread = 5,
                .leastUp = 30,
                .upSpread = 20,
                .gravity = -4,
                .drag = 30,
                .leastSize = size,
                .sizeSpread = size / 20});
}

void spawnShards(Host& host, Object& o, std::int16_t count, std::int16_t model, float size,
                 std::int16_t look) {
    auto& random = host.world.calls.random;
    const auto tumbles = model == stock_model::dirt || model == stock_model::iceChunk;
    for (; count > 0; --count) {
        auto& shard = spawnStock(host, o, model, "bhvBreakBoxTriangle");
        shard.oFaceAngleYaw = shard.oMoveAngleYaw = random.next();
        shard.oFaceAnglePitch = random.next();
        shard.oVelY = random.aroundZero(50);
        shard.oAngleVelPitch = tumbles ? 0xF00 : truncated(random.within(50, 1)) * 0x80;
        shard.oAngleVelYaw = tumbles ? 0x500 : 0;
        shard.oForwardVel = 30;
        shard.oPosY += 100;
        shard.oAnimState = look;
        scaleEvenly(shard, size);
    }
}

void addParticleCalls(CallTable& table) {
    addStockFunctions(table);
    table.current("cur_obj_spawn_particles", spawnBurst);
    table.current("spawn_mist_particles_variable", spawnMist);
    table.current("spawn_mist_particles", [](Host& host, Object& o) { spawnMist(host, o); });
    table.current("spawn_mist_particles_with_sound", [](Host& host, Object& o, std::int32_t sound) {
        spawnMist(host, o);
        spawnSound(host, o, sound);
    });
    table.current("spawn_triangle_break_particles", spawnShards);
    table.current("spawn_sparkle_particles", spawnSparkleSpiral);
    table.current("spawn_orange_number", [](Host& host, Object& o, std::int8_t digit, std::int16_t x,
                                            std::int16_t y, std::int16_t z) {
        if (digit < 10)
            spawnRelative(host, digit, x, y, z, o, stock_model::number, stockScript(host, "bhvOrangeNumber"))
                .oPosY += 25;
    });
}

} // namespace diorama::sm64
