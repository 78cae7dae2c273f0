#include "plugins/papermario/evt/calls.h"

#include "plugins/papermario/evt/state.h"
#include "plugins/papermario/runtime/maths.h"

namespace diorama::papermario {
namespace {

using EvtPtr = GuestPtr<Evt>;

Evt* orNone(Host& host, EvtPtr script) {
    return script ? &host.at(script) : nullptr;
}

bool isPlayerWithin(Args& args) {
    const Vec3f centre{static_cast<float>(args.integer(0)), 0, static_cast<float>(args.integer(1))};
    return levelDistance(args.host.ram.player.pos, centre) < args.integer(2);
}

void addCallables(Registry& registry) {
    registry.action("MakeLerp", [](Args& args) {
        auto& locals = args.script.varTable;
        int argument = 0;
        for (const int local : {0xC, 0xD, 0xF, 0xB})
            locals[local] = args.integer(argument++);
        locals[0xE] = 0;
    });
    registry.action("UpdateLerp", [](Args& args) {
        auto& locals = args.script.varTable;
        locals[0] = truncate(ease(locals[0xB], static_cast<float>(locals[0xC]),
                                  static_cast<float>(locals[0xD]), locals[0xE], locals[0xF]));
        locals[1] = locals[0xE]++ < locals[0xF];
    });
    registry.action("RandInt", [](Args& args) { args.set(1, args.host.random(args.integer(0))); });
    registry.action("AddVectorPolar", [](Args& args) {
        Vec3f point{args.real(0), 0, args.real(1)};
        advance(point, args.real(2), args.real(3));
        args.setReal(0, point.x);
        args.setReal(1, point.z);
    });
    registry.action("GetDist2D", [](Args& args) {
        args.setReal(0, levelDistance({args.real(1), 0, args.real(2)}, {args.real(3), 0, args.real(4)}));
    });
    registry.action("IsPlayerWithin", [](Args& args) { args.set(3, isPlayerWithin(args)); });
    registry.callable("AwaitPlayerApproach",
                      [](Args& args) { return isPlayerWithin(args) ? Status::Done : Status::Block; });
    registry.callable("AwaitPlayerLeave",
                      [](Args& args) { return isPlayerWithin(args) ? Status::Block : Status::Done; });
}

void addMaths(Registry& registry) {
    for (const auto& [name, body] : {std::pair("sin_deg", &sinDegrees),
                                     {"cos_deg", cosDegrees},
                                     {"sin_rad", sinRadians},
                                     {"cos_rad", cosRadians},
                                     {"clamp_angle", wrapAngle}})
        registry.function(name, [body = body](Host&, float angle) { return body(angle); });
    for (const auto& [name, body] : {std::pair("diorama_atan2", &yawTowards), {"dist2D", levelDistance}})
        registry.function(name, [body = body](Host&, float fromX, float fromZ, float toX, float toZ) {
            return body({fromX, 0, fromZ}, {toX, 0, toZ});
        });
    registry.function("dist3D",
                      [](Host&, float fromX, float fromY, float fromZ, float toX, float toY, float toZ) {
                          return distanceBetween({fromX, fromY, fromZ}, {toX, toY, toZ});
                      });
    registry.function("diorama_round", [](Host&, float value) { return roundToInteger(value); });
    registry.function("get_clamped_angle_diff",
                      [](Host&, float from, float to) { return angleBetween(from, to); });
    registry.function("rand_int", [](Host& host, std::int32_t most) { return host.random(most); });
    registry.function("advance_rng", [](Host& host) {
        return host.world.randomState = host.world.randomState * 0x5D588B65 + 1;
    });
    registry.function("update_lerp",
                      [](Host&, std::int32_t easing, float from, float to, std::int32_t elapsed,
                         std::int32_t duration) { return ease(easing, from, to, elapsed, duration); });
    registry.function("add_vec2D_polar",
                      [](Host& host, GuestPtr<float> x, GuestPtr<float> z, float distance, float yaw) {
                          Vec3f point{host.memory.read(x), 0, host.memory.read(z)};
                          advance(point, distance, yaw);
                          host.memory.write(x, point.x);
                          host.memory.write(z, point.z);
                      });
}

void addVariables(Registry& registry) {
    registry.function("evt_get_variable", [](Host& host, EvtPtr script, std::int32_t word) {
        return readVariable(host, orNone(host, script), word);
    });
    registry.function("evt_get_float_variable", [](Host& host, EvtPtr script, std::int32_t word) {
        return readFloatVariable(host, orNone(host, script), word);
    });
    registry.function("evt_set_variable",
                      [](Host& host, EvtPtr script, std::int32_t word, std::int32_t value) {
                          return writeVariable(host, orNone(host, script), word, value);
                      });
    registry.function("evt_set_float_variable",
                      [](Host& host, EvtPtr script, std::int32_t word, float value) {
                          return writeFloatVariable(host, orNone(host, script), word, value);
                      });
    for (const auto zero : {gameFlagZero, areaFlagZero}) {
        const std::string suffix = zero == gameFlagZero ? "_global_flag" : "_area_flag";
        // These take a flag or its index.
        const auto wordOf = [zero](std::int32_t flag) { return flag < 0 ? flag : zero + flag; };
        registry.function("get" + suffix, [=](Host& host, std::int32_t flag) {
            return readVariable(host, nullptr, wordOf(flag));
        });
        for (const bool on : {true, false})
            registry.function((on ? "set" : "clear") + suffix, [=](Host& host, std::int32_t flag) {
                return writeVariable(host, nullptr, wordOf(flag), on);
            });
    }
}

void addBytes(Registry& registry) {
    for (const auto& entry : {std::pair("_global_byte", -170'000'000), {"_area_byte", -150'000'000}}) {
        const auto wordOf = [zero = entry.second](std::int32_t byte) {
            return byte < 0 ? byte : zero + byte;
        };
        registry.function(std::string("get") + entry.first, [=](Host& host, std::int32_t byte) {
            return readVariable(host, nullptr, wordOf(byte));
        });
        registry.function(std::string("set") + entry.first,
                          [=](Host& host, std::int32_t byte, std::int32_t value) {
                              return writeVariable(host, nullptr, wordOf(byte), value);
                          });
    }
}

void addScheduling(Registry& registry) {
    registry.function("start_script",
                      [](Host& host, Address code, std::uint8_t priority, std::uint8_t flags) {
                          return host.pointerTo(startScript(host, code, priority, groupNotBattle, flags));
                      });
    registry.function("start_script_in_group", [](Host& host, Address code, std::uint8_t priority,
                                                  std::uint8_t flags, std::uint8_t group) {
        return host.pointerTo(startScript(host, code, priority, group, flags));
    });
    registry.function("get_script_by_id", [](Host& host, std::int32_t id) {
        const auto* script = findScript(host, id);
        return script ? host.pointerTo(*script) : EvtPtr{};
    });
    registry.function("does_script_exist", [](Host& host, std::int32_t id) -> std::int32_t {
        return findScript(host, id) != nullptr;
    });
    registry.function("kill_script", [](Host& host, EvtPtr script) { killScript(host, host.at(script)); });
    registry.function("kill_script_by_ID", [](Host& host, std::int32_t id) { killScript(host, id); });
    registry.function("set_script_group", [](Host& host, EvtPtr script, std::uint8_t group) {
        host.at(script).groupFlags = group;
    });
    registry.function("set_script_priority", [](Host& host, EvtPtr script, std::uint8_t priority) {
        host.at(script).priority = priority;
    });
    for (const bool paused : {true, false}) {
        const std::string prefix = paused ? "suspend" : "resume";
        registry.function(prefix + "_all_script",
                          [paused](Host& host, std::int32_t id) { pauseScript(host, id, paused); });
        registry.function(prefix + "_all_group",
                          [paused](Host& host, std::uint8_t group) { pauseGroup(host, group, paused); });
    }
}

} // namespace

void addScriptCalls(Registry& registry) {
    addCallables(registry);
    addMaths(registry);
    addVariables(registry);
    addBytes(registry);
    addScheduling(registry);
    for (const std::string prefix : {"", "general_"}) {
        registry.function(prefix + "heap_malloc",
                          [](Host& host, std::uint32_t bytes) { return host.allocate(bytes); });
        registry.function(prefix + "heap_free",
                          [](Host& host, Address block) { host.machine.heap().release(block); });
    }
    registry.function("diorama_panic", [](Host& host, Address reason) {
        host.fail("the game hangs here, on a failed assertion: {}", host.memory.peekString(reason, 200));
    });
}

} // namespace diorama::papermario
