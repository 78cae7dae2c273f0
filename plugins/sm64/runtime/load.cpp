#include "plugins/sm64/runtime/load.h"

#include "core/base/resources.h"
#include "core/c/library/standard_library.h"
#include "core/document/same_sources.h"
#include "plugins/sm64/calls/calls.h"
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

std::optional<Compiled> compile(const Level& level, const FileReader& files, const LoadOptions& options,
                                Diagnostics& diagnostics) {
    static const auto common = [] {
        c::CompileOptions all;
        addRuntimeCalls(all);
        return all;
    }();
    CompileRequest request{common};
    request.options.stop = options.stop;
    auto known = readingOf(level).scanned;
    if (const auto* running = dynamic_cast<const Game*>(options.previous)) {
        request.options.previous = &running->build().program();
        for (const auto& file : running->build().compiled.scanned)
            if (file->file.isBuiltIn() && haveSameSources(running->build().project, level.project))
                known.push_back(file);
    }
    auto sources = level.project.files;
    sources.insert(sources.end(), common.librarySources.begin(), common.librarySources.end());
    const SourceReader reader(files);
    const auto scanned = scanFiles(sources, level.project, reader, known);
    request.generated[placeholderFile()] = writePlaceholders(scanned, diagnostics);
    return compileSources(level.project, files, std::move(request), diagnostics, scanned);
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
        if (const FileId file(":/" + std::string(resource.name));
            std::ranges::count(options.librarySources, file) == 0)
            options.librarySources.push_back(file);
    }
}

std::shared_ptr<const Runtime> loadRuntime(const Level& level, const FileReader& files,
                                           const LoadOptions& options, Diagnostics& diagnostics) {
    const auto errorsBefore = diagnostics.errorCount();
    const auto act = options.act.value_or(1);
    if (act < 1 || act > actCount) {
        diagnostics.error({}, "there is no act {}; the acts are 1 to {}", act, actCount);
        return nullptr;
    }
    auto compiled = compile(level, files, options, diagnostics);
    if (compiled)
        checkLayouts(*compiled->program, diagnostics);
    if (!compiled || diagnostics.errorCount() != errorsBefore)
        return nullptr;

    Build build{.project = level.project,
                .settings = {options.seed, act, options.area, options.trackOrigins, options.standInPlayer},
                .compiled = std::move(*compiled)};
    build.scripts = ScriptIndex(build.compiled.arrays);
    build.placements = locatePlacements(level, build.compiled);
    build.collisionLooks = makeCollisionLooks(build.compiled);
    readSources(build, files);
    build.blocks = blocksOf(readingOf(level), options.area.value_or(1));
    build.actions = actionsOfScripts(level, files);
    for (const auto& entry : readingOf(level).meshes.entries)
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
