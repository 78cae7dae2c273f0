#include "plugins/papermario/runtime/load.h"

#include "core/c/checkout/gaps.h"
#include "core/c/library/standard_library.h"
#include "core/c/syntax/type.h"
#include "plugins/papermario/ai/ai.h"
#include "plugins/papermario/checkout/flat_floor.h"
#include "plugins/papermario/checkout/layouts.h"
#include "plugins/papermario/checkout/play.h"
#include "plugins/papermario/checkout/trials.h"
#include "plugins/papermario/entities/entities.h"
#include "plugins/papermario/evt/calls.h"
#include "plugins/papermario/files/contents.h"
#include "plugins/papermario/npc/encounters.h"
#include "plugins/papermario/player/items.h"
#include "plugins/papermario/player/state.h"
#include "plugins/papermario/runtime/game.h"
#include "plugins/papermario/terrain/colliders.h"
#include "plugins/papermario/terrain/scenery.h"
#include "plugins/papermario/types/object_types.h"
#include "plugins/papermario/types/states.h"

#include <algorithm>

namespace diorama::papermario {
namespace {

const Registry& registry() {
    static const auto all = [] {
        Registry made;
        for (const auto add : {addScriptCalls, addTriggerCalls, addTerrainCalls, addSceneryCalls,
                               addItemCalls, addNpcCalls, addFollowCalls, addEnemyCalls, addAiCalls,
                               addPlayerCalls, addPartnerCalls, addStageCalls, addEntityCalls})
            add(made);
        c::addStandardLibrary(made.options);
        made.options.fixedSymbols.insert(
            {{"gPlayerStatus", Ram::address + offsetof(Ram, player)},
             {"gCollisionStatus", Ram::address + offsetof(Ram, collision)},
             {"CreateEntityVarArgBuffer", Ram::address + offsetof(Ram, entityArguments)}});
        return made;
    }();
    return all;
}

const Registry& registryFor(const Reading& reading) {
    if (!reading.isInCheckout)
        return registry();
    static const auto withCheckout = [] {
        auto made = registry();
        addCheckoutCalls(made);
        return made;
    }();
    return withCheckout;
}

std::optional<Compiled> compile(const Level& level, const Reading& reading, const FileReader& files,
                                const LoadOptions& options, SharedIndex index, Diagnostics& diagnostics) {
    CompileRequest request{.options = registryFor(reading).options, .index = std::move(index)};
    request.options.stop = options.stop;
    if (const auto* running = dynamic_cast<const Game*>(options.previous))
        request.options.previous = &running->build().program();
    std::int32_t id = 0;
    for (const auto& collider : *reading.colliders)
        request.knownNumbers.emplace("COLLIDER_" + collider.name, id++);
    for (const auto& model : *reading.scenery)
        request.knownNumbers.emplace("MODEL_" + model.name, model.id);
    auto project = level.project;
    // Without the files that others paste in.
    if (!level.scripts.empty())
        project.files = level.scripts;
    // Not a library source, since the host starts scripts of it that nothing else reaches.
    project.files.emplace_back(":/papermario/library/scripts.c");
    return compileSources(project, files, std::move(request), diagnostics);
}

/// Looking through a checkout for changes takes longer than an edit should, so the running map's index serves
/// until a name is missing that was not.
std::optional<Compiled> compileIndexed(const Level& level, const Reading& reading, const FileReader& files,
                                       const LoadOptions& options, SharedIndex index,
                                       Diagnostics& diagnostics) {
    const auto* running = dynamic_cast<const Game*>(options.previous);
    if (!reading.isInCheckout || index)
        return compile(level, reading, files, options, std::move(index), diagnostics);
    const auto former = running ? running->build().compiled.index : nullptr;
    Diagnostics found;
    auto compiled = former ? compile(level, reading, files, options, former, found) : std::nullopt;
    const auto isNew = [&](const c::Gap& gap) {
        return !gap.error.file &&
               std::ranges::count(c::gapsOf(running->build().program()), gap.key, &c::Gap::key) == 0;
    };
    if (!compiled || std::ranges::any_of(c::gapsOf(*compiled->program), isNew))
        if (index = indexOf(FileId(level.project.root), {.stop = options.stop}); !former || index != former)
            return compile(level, reading, files, options, index, diagnostics);
    diagnostics.append(found);
    return compiled;
}

/// 0 after an error. A map of a checkout plays without them, or without its main script.
Address findMapSettings(const Level& level, const Compiled& compiled, Diagnostics& diagnostics) {
    const c::Global* found = nullptr;
    for (const auto& global : compiled.program->globals) {
        if (!global.type || !global.type->record || global.type->record->tag != "MapSettings")
            continue;
        // A checkout's engine keeps a copy of the loaded map's.
        if (global.name == "gMapSettings")
            continue;
        if (found) {
            diagnostics.error(global.span, "'{}' is a second MapSettings, after '{}'; open one map at a time",
                              global.name, found->name);
            return 0;
        }
        found = &global;
    }
    if (const auto* blank = compiled.program->findGlobal("DioramaNoMapSettings"))
        return found ? found->address : blank->address;
    if (!found) {
        const auto sources = sourcesOf(level.project);
        diagnostics.error(
            {sources.empty() ? FileId() : sources.front()},
            "there is nothing to play: no file defines a MapSettings, whose main script starts a map");
        return 0;
    }
    const auto* main = compiled.pointerAt(found->address + offsetof(MapSettings, main));
    if (main && main->isDefined)
        return found->address;
    if (main)
        diagnostics.error(main->span, "the main script '{}' is not defined in any source file", main->target);
    else
        diagnostics.error(found->span, "'{}' has no main script", found->name);
    return 0;
}

} // namespace

std::vector<std::string> buttons() {
    return {"A", "B", "Z", "START", "UP", "DOWN", "LEFT", "RIGHT", "L", "R", "WON", "FLED", "BOMB"};
}

std::shared_ptr<const Runtime> loadRuntime(const Level& level, const FileReader& files,
                                           const LoadOptions& options, Diagnostics& diagnostics,
                                           SharedIndex index) {
    auto reading = readingOf(level);
    if (reading->isInCheckout && !checkLayouts(reading->contents->sources, diagnostics))
        return nullptr;
    auto compiled = compileIndexed(level, *reading, files, options, std::move(index), diagnostics);
    const auto mapSettings = compiled ? findMapSettings(level, *compiled, diagnostics) : 0;
    if (!mapSettings)
        return nullptr;
    if (reading->isInCheckout)
        reading = withFlatFloor(level, reading);
    Build build{.reading = reading,
                .compiled = std::move(*compiled),
                .mapSettings = mapSettings,
                .seed = options.seed ? options.seed : 1,
                .tracksOrigins = options.trackOrigins,
                .hasStandIn = options.standInPlayer};
    build.types = findObjectTypes(*reading, build.compiled);
    build.aiStates = statesOfOwnAi(level, files);
    for (const auto& global : build.program().globals)
        for (auto placed = reading->placements.lower_bound({global.key, 0});
             placed != reading->placements.end() && placed->first.first == global.key; ++placed)
            build.placements[global.address + placed->first.second] = placed->second;
    const auto& callables = registryFor(*reading).callables;
    for (c::FunctionId id = 0; const auto& function : build.program().functions) {
        const auto callable = callables.find(function.name);
        const bool isOurs = function.native && !c::gapAt(build.program(), c::Program::addressOf(id));
        build.callables.push_back(isOurs && callable != callables.end() ? &callable->second : nullptr);
        ++id;
    }
    const auto game = std::make_shared<Game>(std::move(build));
    if (reading->isInCheckout)
        chooseArrival(*game, options.stop);
    return game;
}

} // namespace diorama::papermario
