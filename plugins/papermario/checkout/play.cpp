#include "plugins/papermario/checkout/play.h"

#include "core/base/characters.h"
#include "core/base/readers.h"
#include "core/c/checkout/gaps.h"
#include "plugins/papermario/evt/state.h"
#include "plugins/papermario/files/contents.h"
#include "plugins/papermario/npc/encounters.h"
#include "plugins/papermario/player/state.h"

#include <algorithm>
#include <sstream>

namespace diorama::papermario {
namespace {

enum class Hook : std::uint8_t { Begin, Step };

Address addressOf(Host& host, Hook hook) {
    return host.memory.peek<Address>(libraryAddress(host, "DioramaHooks") + 4U * static_cast<Address>(hook));
}

/// A slip in a file, and not a part of the game that the preview lacks. What is left of a ruined file may not
/// even show which of the map's names it defined.
bool isSlip(const Build& build, const c::Gap& gap) {
    return gap.error.file ||
           std::ranges::any_of(build.reading->contents->sources.files, [&](const auto& file) {
               return !file->namePrefix.empty() && gap.name.starts_with(file->namePrefix);
           });
}

void warn(Host& host, const Diagnostic& reason, GuestPtr<NpcData> owner) {
    host.world.isIncomplete = true;
    host.observer.diagnostics.warning(reason.span.file ? reason.span : host.where(), "{}", reason.message)
        .placement = host.build.placementAt(owner.address);
}

/// False if the fault must stop the preview. Once something is left out, any fault may follow from that.
bool passOver(Host& host, Evt& script, const Diagnostic& fault) {
    const auto* gap = c::gapThatCaused(host.build.program(), fault);
    if (!host.world.isIncomplete && !(gap && isSlip(host.build, *gap)))
        return false;
    warn(host, gap ? whyMissing(host.build, gap->name) : fault, recordOf(host, script.enemy));
    const auto op = static_cast<Op>(script.curOpcode);
    const auto function = host.build.program().functionAt(script.callFunction);
    const bool isInOurCall = op == Op::Call && script.blocked && function && host.build.callables[*function];
    if (isInOurCall || op == Op::BindPadlock || (op >= Op::Exec && op <= Op::BindTrigger))
        script.curOpcode = 0;
    else
        killScript(host, script);
    return true;
}

Diagnostic whyNoMain(const Build& build) {
    const auto& sources = build.reading->contents->sources;
    for (const auto& file : sources.files)
        for (const auto& variable : file->written->variables) {
            if (variable.typeName != "MapSettings" || build.program().findGlobal(variable.name))
                continue;
            const auto& slips = variable.diagnostics.all();
            return slips.empty() ? whyMissing(build, variable.name) : slips.front();
        }
    return {.span = {sources.files.empty() ? FileId() : sources.files.front()->file},
            .message = "no MapSettings has a main script, so only the map's NPCs and entities are made"};
}

void startWithoutMain(Host& host) {
    const auto& contents = *host.build.reading->contents;
    const auto addressOfPart = [&](const Part& part) {
        const auto* global = host.build.program().findGlobal(part.variable->name);
        return global ? global->address : 0;
    };
    const auto lists = contents.sources.allOf("NpcGroupList");
    if (const auto list = lists.empty() ? 0 : addressOfPart(lists.front()))
        startScript(host, libraryAddress(host, "DioramaMakesNpcs"), 0, 0).varTable[0] =
            static_cast<std::int32_t>(list);
    const Script* started = nullptr;
    for (const auto& entity : contents.entities)
        if (const auto code = addressOfPart(entity.script->whole);
            code && std::exchange(started, entity.script) != entity.script)
            startScript(host, code, 0, 0);
}

void addLoggedCalls(Registry& registry) {
    std::istringstream lines(*DiskReader().read(FileId(":/papermario/checkout/logged.txt")));
    for (std::string line; std::getline(lines, line);) {
        std::istringstream names(line.substr(0, line.find('#')));
        for (std::string name; names >> name;)
            if (isUpper(name.front()))
                registry.action(name, [name](Args& args) { logCall(args, name); });
            else
                registry.function(name, [name](Host& host) -> std::int32_t {
                    host.log(name);
                    return 0;
                });
    }
}

} // namespace

void addCheckoutCalls(Registry& registry) {
    addLoggedCalls(registry);
    registry.function("diorama_log", [](Host& host, Address text) {
        host.log(fmt::format("fx_{}", host.memory.peekString(text, 80)));
    });
    registry.function("diorama_encounter_phase",
                      [](Host& host) { return static_cast<std::int32_t>(encounterState(host).phase); });
    registry.function("diorama_enemy_count", [](Host& host) { return encounterState(host).enemyCount; });
    registry.function("diorama_enemy", [](Host& host, std::uint32_t index, GuestPtr<std::int32_t> place) {
        const auto slot = encounterState(host).enemies[index % maxNpcs];
        host.at(place) = slot % maxGroupSize;
        return host.pointerTo(host.ram.enemies[slot]);
    });
    registry.function("diorama_met_enemy", [](Host& host) {
        const auto& state = encounterState(host);
        return state.phase > Phase::Neutral ? host.pointerTo(host.ram.enemies[state.met]) : GuestPtr<Enemy>{};
    });
}

void beginInCheckout(Host& host) {
    const auto& build = host.build;
    host.call(addressOf(host, Hook::Begin),
              {c::Value::of(build.mapSettings), c::Value::of(build.arrival->story),
               c::Value::of(build.arrival->entry)});
    const auto main = host.memory.peek<MapSettings>(build.mapSettings).main;
    if (!main)
        warn(host, whyNoMain(build), {});
    if (!main || leavesOut(host, main, {}))
        startWithoutMain(host);
    else
        startScript(host, main, 0, 0);
}

void stepCheckout(Host& host) {
    host.call(addressOf(host, Hook::Step));
}

Status stepPastSlips(Host& host, Evt& script, std::int32_t& budget) {
    try {
        return stepScript(host, script, budget);
    } catch (const c::Fault& fault) {
        if (budget < 0 || !passOver(host, script, {Severity::Error, host.where(), fault.what()}))
            throw;
    } catch (const Halt& halt) {
        if (!halt.error || !passOver(host, script, *halt.error))
            throw;
    }
    return Status::Finish;
}

bool leavesOut(Host& host, Address address, GuestPtr<NpcData> owner) {
    const auto* gap = c::gapAt(host.build.program(), address);
    if (gap && !isSlip(host.build, *gap))
        throw c::Fault(gap->message);
    if (gap)
        warn(host, whyMissing(host.build, gap->name), owner);
    return gap != nullptr;
}

Diagnostic whyMissing(const Build& build, std::string_view name) {
    const auto gaps = c::gapsOf(build.program());
    const auto gap = std::ranges::find(gaps, name, &c::Gap::name);
    if (gap != gaps.end() && gap->error.file)
        return {.span = gap->error, .message = gap->message};
    // What nothing reaches leaves no gap, and what an open brace swallows leaves one with no cause.
    if (const auto part = build.reading->contents->sources.find(name)) {
        const auto place = part->variable->span;
        const Diagnostic* nearest = nullptr;
        for (const auto& slip : build.compiled.slips)
            if (slip.span.file == place.file && (!nearest || slip.span.offset <= place.offset))
                nearest = &slip;
        if (!part->file->passedOver.all().empty())
            nearest = &part->file->passedOver.all().front();
        return {.span = nearest ? nearest->span : place,
                .message =
                    fmt::format("'{}' does not compile{}", name, nearest ? ": " + nearest->message : "")};
    }
    return {.message = gap == gaps.end() ? fmt::format("nobody defines '{}'", name) : gap->message};
}

GuestPtr<NpcData> recordOf(const Host& host, GuestPtr<Enemy> enemy) {
    for (const auto& slot : host.arena.at<NpcState>(host.world.npcs).slots)
        if (enemy && slot.enemy == enemy)
            return slot.record;
    return {};
}

} // namespace diorama::papermario
