#include "plugins/sm64/runtime/load.h"

#include "core/base/lists.h"
#include "core/base/resources.h"
#include "core/c/library/standard_library.h"
#include "core/document/same_sources.h"
#include "plugins/sm64/calls/calls.h"
#include "plugins/sm64/checkout/sources.h"
#include "plugins/sm64/checkout/stand_ins.h"
#include "plugins/sm64/files/read.h"
#include "plugins/sm64/runtime/engine_ram.h"
#include "plugins/sm64/runtime/game.h"
#include "plugins/sm64/runtime/looks.h"
#include "plugins/sm64/runtime/pool.h"
#include "plugins/sm64/runtime/stock.h"
#include "plugins/sm64/source/headers.h"
#include "plugins/sm64/types/actions.h"

#include <algorithm>

namespace diorama::sm64 {
namespace {

constexpr int actCount = 6;

void addPoolCalls(c::Natives& natives) {
    natives["create_object"] = c::bind([](c::Call& call, c::Address script) {
        auto& host = call.host<Host>();
        return host.pointerTo(createObject(host, script));
    });
    natives["unload_object"] = c::bind(
        [](c::Call& call, GuestPtr<Object> object) { unloadObject(call.host<Host>(), slotAt(object)); });
    natives["obj_set_hitbox"] =
        c::bind([](c::Call& call, GuestPtr<Object> object, GuestPtr<ObjectHitbox> hitbox) {
            auto& host = call.host<Host>();
            setHitbox(host, host.object(object), hitbox);
        });
}

const c::CompileOptions& optionsFor(const Reading& reading) {
    const auto make = [](bool isCheckout, bool isHacker) {
        c::CompileOptions all;
        addRuntimeCalls(all);
        if (isCheckout) {
            addStandIns(all, isHacker);
            // Its stock scripts use names of fields that a checkout need not have.
            std::erase_if(all.librarySources, [](FileId file) { return file.path().starts_with(":/sm64/"); });
        }
        return all;
    };
    static const std::array options{make(false, false), make(true, false), make(true, true)};
    return options[!reading.layout.facts->isOfCheckout() ? 0 : reading.isHacker ? 2 : 1];
}

/// A script that does not compile, or that nobody defines, gets a placeholder in a second pass.
std::optional<Compiled> compileInCheckout(Build& build, const Reading& reading, const FileReader& files,
                                          CompileRequest request, const ScannedFiles& known,
                                          Diagnostics& diagnostics) {
    const CheckoutSources sources(build.project, files, known);
    request.options.checkout = sources.options();
    request.checkoutScripts = sources.scripts();
    for (;;) {
        request.generated[placeholderFile()] = writeCheckoutRoots(reading.layout, build.missingScripts);
        Diagnostics found;
        auto compiled = compileSources(build.project, sources, request, found, known);
        const auto missingBefore = build.missingScripts.size();
        for (const auto& gap : compiled ? c::gapsOf(*compiled->program) : std::span<const c::Gap>())
            if (gap.name.starts_with("bhv") && gap.address < c::Program::firstFunctionAddress)
                build.missingScripts.emplace(gap.name, gap);
        if (build.missingScripts.size() == missingBefore) {
            diagnostics.append(found);
            return compiled;
        }
    }
}

std::optional<Compiled> compile(Build& build, const Level& level, const FileReader& files,
                                const LoadOptions& options, Diagnostics& diagnostics) {
    const auto& reading = readingOf(level);
    CompileRequest request{optionsFor(reading)};
    request.options.stop = options.stop;
    auto known = reading.scanned;
    if (const auto* running = dynamic_cast<const Game*>(options.previous)) {
        request.options.previous = &running->build().program();
        if (haveSameSources(running->build().project, level.project))
            std::ranges::copy(running->build().compiled.scanned, std::back_inserter(known));
    }
    if (build.facts->isOfCheckout())
        return compileInCheckout(build, reading, files, std::move(request), known, diagnostics);
    auto sources = level.project.files;
    std::ranges::copy(request.options.librarySources, std::back_inserter(sources));
    const auto scanned = scanFiles(sources, level.project, files, known);
    request.generated[placeholderFile()] = writePlaceholders(scanned, diagnostics);
    return compileSources(level.project, files, std::move(request), diagnostics, scanned);
}

/// Once for each error, which may cost many functions.
void reportBrokenSources(const Build& build, Diagnostics& diagnostics) {
    std::set<Span> reported;
    const auto report = [&](const c::Gap& gap) {
        if (gap.error.file && reported.insert(gap.error).second)
            diagnostics.warning(gap.error, "{}; the objects that need it do not run", gap.message);
    };
    std::ranges::for_each(c::gapsOf(build.program()), report);
    for (const auto& [name, gap] : build.missingScripts)
        report(gap);
}

/// Errors in a checkout's level are only warnings to the compiler, but without its script there is no level.
void requireEntry(const Build& build, const Layout& layout, Diagnostics& diagnostics) {
    if (layout.entry && !build.program().findGlobal(layout.entry->name))
        diagnostics.error(layout.entry->span, "'{}' does not compile, so the level cannot be played",
                          layout.entry->name);
}

void findSpecialScripts(Build& build) {
    const auto addressOf = [&](std::string_view name) {
        const auto* script = build.facts->isOfCheckout() ? build.scripts.named(name) : nullptr;
        return script ? script->address : 0;
    };
    build.roomedScripts = {addressOf("bhvHauntedChair"), addressOf("bhvMadPiano")};
    build.signScript = addressOf("bhvMessagePanel");
}

LevelRow rowOf(const Facts& facts, const Layout& layout) {
    const auto folder = layout.entry ? FileId(layout.entry->span.file.folder()).name() : "";
    const auto row = std::ranges::find(facts.levels, folder, &LevelRow::folder);
    return row == facts.levels.end() ? LevelRow() : *row;
}

/// A mesh may have replaced the triangles that an array starts with, so commands are paired from its end.
std::map<c::Address, Build::Placed> locatePlacements(const Level& level, const Compiled& compiled) {
    const auto& reading = readingOf(level);
    std::map<const Command*, Build::Placed> byCommand;
    for (std::size_t index = 0; index < level.placements.size(); ++index)
        byCommand[reading.layout.entries[index].command] = {level.placements[index].id,
                                                            level.placements[index].span};
    std::map<c::Address, Build::Placed> placements;
    for (const auto* written : reading.layout.arrays) {
        const auto linked = std::ranges::find_if(compiled.arrays, [&](const LinkedArray& array) {
            return array.source->name == written->name && array.source->span.file == written->span.file;
        });
        if (linked == compiled.arrays.end())
            continue;
        const auto& commands = linked->source->commands;
        const auto elementBytes = isScript(written->kind) ? 4 : 2;
        for (std::size_t back = 1; back <= std::min(commands.size(), written->commands.size()); ++back)
            if (const auto placed = byCommand.find(&written->commands[written->commands.size() - back]);
                placed != byCommand.end())
                placements[linked->address + commands[commands.size() - back].offset * elementBytes] =
                    placed->second;
    }
    return placements;
}

std::map<int, std::vector<Triangle>> blocksOf(const Reading& reading, int loneArea) {
    std::map<int, std::vector<Triangle>> blocks;
    const auto& areas = reading.layout.areas;
    for (std::size_t at = 0; at < reading.blocks.size(); ++at)
        for (const auto& triangle : reading.blocks[at])
            blocks[areas.empty() ? loneArea : areas[at].number].push_back(triangle.corners);
    return blocks;
}

void readSources(Build& build, const FileReader& files) {
    if (const auto object = build.program().namedTypes.find("Object");
        object != build.program().namedTypes.end())
        build.fields.addMembers(*object->second);
    for (const auto file : build.program().files) {
        build.sources[file] = files.read(file);
        if (!file.isBuiltIn())
            build.fields.addDefinitions(build.textOf(file));
    }
}

} // namespace

void addRuntimeCalls(c::CompileOptions& options) {
    c::addStandardLibrary(options);
    addEngineVariables(options);
    addEngineCalls(options);
    addPoolCalls(options.natives);
    for (const auto& resource : resources()) {
        if (!resource.name.starts_with("sm64/library/") || !resource.name.ends_with(".c"))
            continue;
        addOnce(options.librarySources, FileId(":/" + std::string(resource.name)));
    }
}

std::shared_ptr<const Game> loadGame(const Level& level, const FileReader& written,
                                     const LoadOptions& options, OnTrap onTrap, Diagnostics& diagnostics) {
    const auto& reading = readingOf(level);
    const SourceReader files(written, sourcesIncludingMeshes(reading));
    const auto errorsBefore = diagnostics.errorCount();
    const auto act = options.act.value_or(1);
    if (act < 1 || act > actCount) {
        diagnostics.error({}, "there is no act {}; the acts are 1 to {}", act, actCount);
        return nullptr;
    }
    Build build{
        .project = level.project,
        .settings = {options.seed, act, options.area, options.trackOrigins, options.standInPlayer, onTrap},
        .facts = reading.layout.facts,
        .level = rowOf(*reading.layout.facts, reading.layout)};
    auto compiled = compile(build, level, files, options, diagnostics);
    if (!compiled)
        return nullptr;
    build.compiled = std::move(*compiled);
    checkLayouts(build.program(), diagnostics);
    reportBrokenSources(build, diagnostics);
    if (build.facts->isOfCheckout())
        requireEntry(build, reading.layout, diagnostics);
    if (diagnostics.errorCount() != errorsBefore)
        return nullptr;

    build.scripts = ScriptIndex(build.compiled.arrays);
    findSpecialScripts(build);
    build.loadedModels = reading.layout.loadedModels;
    build.library = reading.models;
    build.placements = locatePlacements(level, build.compiled);
    build.collisionLooks = makeCollisionLooks(build.compiled);
    readSources(build, files);
    build.blocks = blocksOf(reading, options.area.value_or(1));
    build.actions = actionsOfScripts(level, files);
    for (const auto& entry : reading.meshes.entries)
        if (entry.use.role == MeshRole::Model && entry.mesh)
            build.models[entry.use.type] = entry.mesh;

    const auto game = std::make_shared<Game>(std::move(build));
    Arena trial;
    Observer observer;
    const bool starts = game->tryStart(trial, observer);
    diagnostics.append(observer.diagnostics);
    return starts ? game : nullptr;
}

} // namespace diorama::sm64
