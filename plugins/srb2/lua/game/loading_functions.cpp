// What scripts call as they load, and what they print.
#include "core/base/text.h"
#include "plugins/srb2/lua/game/loader.h"

#include <algorithm>

namespace diorama::srb2::lua {
namespace {

constexpr std::size_t longestLine = 400;

/// In the order of `Hook`.
constexpr std::array<std::string_view, hookCount> hookNames = {
    "MobjSpawn",       "MapThingSpawn",   "MobjThinker",     "BossThinker",   "MobjFuse",     "MobjCollide",
    "MobjMoveCollide", "MobjLineCollide", "MobjMoveBlocked", "TouchSpecial",  "ShouldDamage", "MobjDamage",
    "MobjDeath",       "BossDeath",       "MobjRemoved",     "MapChange",     "MapLoad",      "PlayerSpawn",
    "PlayerThink",     "PreThinkFrame",   "ThinkFrame",      "PostThinkFrame"};

constexpr std::string_view otherHooks[] = {"HUD",
                                           "NetVars",
                                           "PlayerJoin",
                                           "PlayerQuit",
                                           "PlayerMsg",
                                           "HurtMsg",
                                           "TeamSwitch",
                                           "ViewpointSwitch",
                                           "SeenPlayer",
                                           "PlayerCmd",
                                           "KeyDown",
                                           "KeyUp",
                                           "JumpSpecial",
                                           "AbilitySpecial",
                                           "SpinSpecial",
                                           "JumpSpinSpecial",
                                           "ShieldSpawn",
                                           "ShieldSpecial",
                                           "PlayerCanDamage",
                                           "PlayerHeight",
                                           "PlayerCanEnterSpinGaps",
                                           "FollowMobj",
                                           "BotAI",
                                           "BotTiccmd",
                                           "BotRespawn",
                                           "LinedefExecute",
                                           "MusicChange",
                                           "ShouldJingleContinue",
                                           "IntermissionThinker",
                                           "GameQuit",
                                           "AddonLoaded"};

Value addHook(Call& call) {
    auto& bridge = bridgeOf(call);
    auto& loader = bridge.loader();
    const auto name = call.text(0);
    const auto function = call.function(1);
    const auto what = fmt::format("the {} hook", name.substr(0, 60));
    if (const auto* known = std::ranges::find(hookNames, name); known != hookNames.end()) {
        const auto hook = static_cast<Hook>(known - hookNames.begin());
        const bool hasType = hook < Hook::MapChange && !call[2].isNil();
        loader.addHook(hook, hasType ? numberIn(call, 2, bridge.definitions.typeNames, "an object type") : 0,
                       function);
        loader.noteOtherContent(what);
    } else if (std::ranges::count(otherHooks, name) != 0) {
        loader.noteNotRun(what);
    } else {
        call.vm.fail(fmt::format("the game has no hook '{}'", name.substr(0, 60)));
    }
    return Value::none();
}

Value freeslot(Call& call) {
    auto& loader = bridgeOf(call).loader();
    for (int index = 0; index < call.count; ++index)
        if (const auto slot = loader.takeSlot(call.text(index)); slot != Value::none())
            call.vm.push(slot);
    return Value::none();
}

/// From the argument `First` on.
template <int First>
Value print(Call& call) {
    auto& bridge = bridgeOf(call);
    std::string line(printMark);
    for (int index = First; index < call.count && line.size() < longestLine; ++index)
        line += ' ' + call.vm.toText(call[index]).substr(0, longestLine);
    call.vm.spend(5000);
    if (bridge.isLoading())
        bridge.loader().print(std::move(line));
    else
        bridge.game().tell(std::move(line));
    return Value::none();
}

Value notRun(Call& call, const std::string& what) {
    if (auto& bridge = bridgeOf(call); bridge.isLoading())
        bridge.loader().noteNotRun(what);
    return Value::none();
}

/// A console variable stays at its default.
Value registerVariable(Call& call) {
    auto& vm = call.vm;
    const auto& settings = call.table(0);
    const auto part = [&](std::string_view key, int place) {
        const auto named = vm.get(settings, vm.string(key));
        return named.isNil() ? vm.get(settings, number(place)) : named;
    };
    const auto given = part("defaultvalue", 2);
    const auto choices = part("PossibleValue", 4);
    const auto text = given.isString() || given.isNumber() ? vm.toText(given) : "";
    auto value = choices.isTable() ? vm.get(vm.tableOf(choices), given) : Value();
    if (!value.isNumber())
        value = number(parseNumber(text).value_or(equalsIgnoringCase(text, "On") ||
                                                  equalsIgnoringCase(text, "Yes") ||
                                                  equalsIgnoringCase(text, "True")));
    auto& variable = vm.newTable();
    for (const auto& [key, content] : {std::pair("name", part("name", 1)),
                                       {"value", value},
                                       {"string", vm.string(text)},
                                       {"defaultvalue", vm.string(text)}})
        vm.set(variable, vm.string(key), content);
    notRun(call, "the console, so this variable keeps its default");
    return vm.valueOf(variable);
}

constexpr Native functions[] = {
    {"freeslot(name, ...)", "Makes new names for types (MT_), states (S_), sprites (SPR_) and sounds (sfx_).",
     freeslot},
    {"addHook(name, function, type)",
     "Has the game call this function at an event, such as \"MobjThinker\", for one type or all.", addHook},
    {"dofile(path)", "Runs a file below Lua/ in this add-on, and gives what it returns.",
     [](Call& call) {
         bridgeOf(call).loader().runFile(call.text(0));
         return Value::none();
     }},
    {"super", "", refuseSuper},
    {"print(...)", "Goes to the event log.", print<0>},
    {"chatprint(text)", "Goes to the event log.", print<0>},
    {"CONS_Printf(player, ...)", "Goes to the event log.", print<1>},
    {"userdataType(value)", "The name of its kind, such as \"mobj_t\".",
     [](Call& call) {
         if (typeNameOf(call[0]) != "userdata")
             call.refuse(0, "a userdata");
         return call.vm.string(call[0].tag() == Tag::Handle ? vocabulary().classes[call[0].extra()].name
                                                            : "mobj_t");
     }},
    {"registerMetatable(metatable)", "Only a netgame needs it.", [](Call&) { return Value::none(); }},
    {"hud.add(function, layer)", "The preview has no HUD, and does not run it.",
     [](Call& call) { return notRun(call, "the HUD hook"); }},
    {"COM_AddCommand(name, function, flags)", "The preview has no console, and does not run it.",
     [](Call& call) {
         return notRun(call, fmt::format("the console command '{}'", call.text(0).substr(0, 60)));
     }},
    {"CV_RegisterVar(settings)", "Gives a variable, which in the preview keeps its default.",
     registerVariable},
};

} // namespace

std::span<const Native> loadingFunctions() {
    return functions;
}

} // namespace diorama::srb2::lua
