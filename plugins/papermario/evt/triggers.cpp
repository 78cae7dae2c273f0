#include "plugins/papermario/evt/calls.h"
#include "plugins/papermario/evt/state.h"
#include "plugins/papermario/runtime/maths.h"

#include <algorithm>

namespace diorama::papermario {
namespace {

/// A trigger's conditions must all hold.
bool isMet(Host& host, const Trigger& trigger) {
    using namespace trigger_flag;
    if (trigger.flags & forceActivate)
        return true;
    const auto& touched = host.ram.collision;
    const std::pair<std::uint32_t, std::int32_t> contacts[]{
        {wallPush, touched.pushingAgainstWall}, {floorTouch, touched.curFloor},
        {floorAbove, touched.floorBelow},       {wallPressA, touched.curInspect},
        {wallTouch, touched.curWall},           {floorJump, touched.lastTouchedFloor},
        {floorPressA, touched.curFloor},        {wallHammer, touched.lastWallHammered},
        {ceilingTouch, touched.curCeiling},     {flag2000 | flag4000 | flag8000, noCollider}};
    for (const auto& [flag, collider] : contacts)
        if (trigger.flags & flag && trigger.location != collider)
            return false;
    if (trigger.flags & (wallPressA | floorPressA) &&
        (!(host.ram.player.pressedButtons & button::a) || host.ram.player.inputDisabledCount))
        return false;
    if (trigger.flags & pointBomb) {
        if (touched.bombetteExploded < 0)
            return false;
        const auto target = host.memory.peek<BombTrigger>(trigger.location);
        if (distanceBetween(target.pos, touched.bombetteExplosionPos) > target.diameter / 2 + 50)
            return false;
    }
    return (!(trigger.flags & gameFlagSet) || readVariable(host, nullptr, gameFlagZero + trigger.varIndex)) &&
           (!(trigger.flags & areaFlagSet) || readVariable(host, nullptr, areaFlagZero + trigger.varIndex));
}

/// False once its script has ended, or if another trigger is running the same one.
bool keepRunning(Host& host, Trigger& trigger) {
    if (!trigger.runningScript) {
        if (!trigger.itemList && std::ranges::any_of(host.ram.triggers, [&](const Trigger& other) {
                return &other != &trigger && other.flags & trigger_flag::activated &&
                       other.onTriggerEvt == trigger.onTriggerEvt;
            }))
            return false;
        host.blame = trigger.onTriggerEvt;
        auto& script = startScript(host, trigger.onTriggerEvt, trigger.priority, groupNotBattle);
        std::ranges::copy(trigger.varTable, script.varTable.begin());
        script.owner = static_cast<std::int32_t>(host.pointerTo(trigger).address);
        trigger.runningScript = host.pointerTo(script);
        trigger.runningScriptID = script.id;
    }
    if (!findScript(host, trigger.runningScriptID))
        trigger.runningScript = {};
    return static_cast<bool>(trigger.runningScript);
}

Trigger* freeTrigger(Host& host) {
    auto* free = std::ranges::find(host.ram.triggers, 0U, &Trigger::flags);
    if (free == host.ram.triggers.end())
        host.fail("the game hangs here: all {} triggers are in use", maxTriggers);
    return free;
}

} // namespace

void addTriggerCalls(Registry& registry) {
    registry.function("bind_trigger_1", [](Host& host, Address script, std::uint32_t flags,
                                           std::int32_t collider, std::int32_t first, std::int32_t second,
                                           std::int32_t priority) {
        return host.pointerTo(
            *freeTrigger(host) = {.flags = flags | trigger_flag::active | trigger_flag::scriptBound,
                                  .location = collider,
                                  .onTriggerEvt = script,
                                  .priority = priority,
                                  .varTable = {first, second},
                                  .hasPlayerInteractPrompt = true});
    });
    registry.function("delete_trigger", [](Host& host, GuestPtr<Trigger> trigger) { host.at(trigger) = {}; });
}

void bindTrigger(Args& args, bool isPadlock) {
    auto& host = args.host;
    auto* free = freeTrigger(host);
    const auto flags = static_cast<std::uint32_t>(args.word(1));
    *free = {.flags = flags | trigger_flag::active | trigger_flag::scriptBound,
             .location = args.integer(2),
             .onTriggerEvt = args.required(0),
             .priority = args.script.priority,
             .itemList = isPadlock ? args.address(3) : 0,
             .hasPlayerInteractPrompt = static_cast<std::uint8_t>(args.word(isPadlock ? 5 : 3))};
    if (flags & (trigger_flag::gameFlagSet | trigger_flag::areaFlagSet)) {
        const auto zero = flags & trigger_flag::gameFlagSet ? gameFlagZero : areaFlagZero;
        free->varIndex = args.word(2) < 0 ? args.word(2) - zero : args.word(2);
    }
    for (std::size_t index = 0; index < free->varTable.size(); ++index)
        free->varTable[index] = readVariable(host, &args.script, args.script.varTable[index]);
    if (!isPadlock)
        args.set(4, static_cast<std::int32_t>(host.pointerTo(*free).address));
}

void updateTriggers(Host& host) {
    for (auto& trigger : host.ram.triggers) {
        host.blame = trigger.onTriggerEvt;
        if (trigger.flags & trigger_flag::active && isMet(host, trigger))
            trigger.flags |= trigger_flag::activated;
    }
    for (auto& trigger : host.ram.triggers)
        if (trigger.flags & trigger_flag::activated && !keepRunning(host, trigger))
            trigger.flags &= ~trigger_flag::activated;
}

bool hasPressTrigger(const Host& host, std::int32_t collider) {
    return std::ranges::any_of(host.ram.triggers, [&](const Trigger& trigger) {
        return trigger.flags & trigger_flag::wallPressA && trigger.location == collider;
    });
}

} // namespace diorama::papermario
