#include "plugins/galaxy/runtime/load.h"

#include "core/base/characters.h"
#include "core/c/compiler.h"
#include "core/c/library/standard_library.h"
#include "core/c/vm/objects.h"
#include "plugins/galaxy/calls/calls.h"
#include "plugins/galaxy/checkout/actor_sources.h"
#include "plugins/galaxy/checkout/root.h"
#include "plugins/galaxy/files/fields.h"
#include "plugins/galaxy/runtime/game.h"

namespace diorama::galaxy {
namespace {

c::CompileOptions commonOptions() {
    c::CompileOptions options{.memory = {.globalBytes = 1 << 18,
                                         .heapBytes = 4 << 20,
                                         .stackBytes = 1 << 17,
                                         .romBytes = 1 << 19,
                                         .maxCallDepth = 512},
                              .factoryBases = {"LiveActor"}};
    // First, so that they win over the game's own headers on an include path.
    options.preprocess.includePaths.emplace_back(":/galaxy/include");
    options.librarySources.emplace_back(":/galaxy/library/library.cpp");
    c::addStandardLibrary(options);
    addSceneCalls(options.natives);
    addStageCalls(options.natives);
    addCollisionCalls(options.natives);
    addVectorCalls(options.natives);
    addCheckoutCalls(options.natives);
    return options;
}

c::CompileOptions optionsFor(const Project& project, const LoadOptions& load) {
    static const auto common = commonOptions();
    auto options = common;
    auto& paths = options.preprocess.includePaths;
    paths.insert(paths.end(), project.includePaths.begin(), project.includePaths.end());
    options.preprocess.defines = project.defines;
    options.stop = load.stop;
    if (const auto* running = dynamic_cast<const Game*>(load.previous))
        options.previous = running->build().program.get();
    return options;
}

/// Half-made static objects would mislead whatever uses them. False if there are none.
bool barFailingSources(const Code& code, ActorSources& actors) {
    const Stage stage{.zones = {{}}, .scenarios = {{}}};
    const Build build{.stage = &stage, .program = code.program};
    Arena arena;
    const auto root = arena.allocate(sizeof(World));
    c::Machine machine(*code.program, arena, c::Machine::create(*code.program, arena));
    Observer quiet;
    Host host{arena.at<World>(root), build, machine, machine.memory(), quiet};
    bool found = false;
    for (const auto function : code.program->initialisers) {
        const auto outcome = machine.callAddress(c::Program::addressOf(function), {}, host.settings());
        if (outcome.kind != c::Outcome::Kind::Trapped)
            continue;
        const auto* gap = c::gapThatCaused(*code.program, outcome.trap);
        found |= actors.bar(code.program->functions[function].span.file,
                            gap ? actors.explain(*gap) : outcome.trap.message);
    }
    return found;
}

std::vector<const Creator*> placedCreators(const Stage& stage, const Catalogue& catalogue) {
    std::set<const Creator*> placed;
    for (const auto& row : placedRows(stage))
        if (const auto* creator = catalogue.creatorOf(row.text("name")))
            placed.insert(creator);
    return {placed.begin(), placed.end()};
}

void readProgram(Build& build) {
    const auto& program = *build.program;
    const auto slot = [&](std::string_view name) {
        return c::findVirtual(*c::findClass(program, "LiveActor"), name).value();
    };
    build.slots = {slot("init"),         slot("initAfterPlacement"), slot("movement"),      slot("calcAnim"),
                   slot("startClipped"), slot("endClipped"),         slot("receiveMessage")};
    // A user's source may see inline constructors in the checkout's headers, but the table decides about
    // those.
    const auto isOwn = [&](const c::Record& type) {
        return !type.span.file.isBuiltIn() &&
               (!build.actors || !build.actors->isInItsHeaders(type.span.file));
    };
    for (const auto& [name, type] : program.classes)
        if (!build.stage->sources.empty() && c::derivesFrom(*type, "LiveActor") && isOwn(*type) &&
            c::findFactory(program, *type) &&
            std::ranges::none_of(build.classes,
                                 [&, own = type](const auto* other) { return other->tag == own->tag; }))
            build.classes.push_back(type);
}

void keepSources(Code& code, const FileReader& files) {
    for (const auto file : code.program->files)
        if (const auto text = file.isBuiltIn() ? nullptr : files.read(file))
            code.sources[file] = text;
}

/// A world cannot read files, so any word that the user's code spells is tried in the game folder now.
void findBodies(Build& build, const FileReader& files) {
    for (const auto& [name, body] : build.stage->bodies)
        build.bodies.push_back({name, body});
    if (build.stage->blocks)
        build.bodies.push_back({std::string(blocksName), *build.stage->blocks});
    if (build.stage->root.empty())
        return;
    for (const auto& global : build.program->globals) {
        const std::string word =
            global.key.starts_with('"') && !global.span.file.isBuiltIn() ? global.initial.c_str() : "";
        Diagnostics unasked;
        if (!word.empty() && std::ranges::all_of(word, isAlphanumeric) && !build.findBody(word))
            if (auto body = findBody(*build.stage, word, files, unasked))
                build.bodies.push_back({word, std::move(*body)});
    }
}

} // namespace

Code compileCode(const Project& project, const std::vector<FileId>& sources,
                 const std::shared_ptr<ActorSources>& actors, std::span<const Creator* const> wanted,
                 const FileReader& files, const LoadOptions& options, Diagnostics& diagnostics) {
    Code code{.actors = actors};
    Diagnostics found;
    do {
        found = {};
        const auto compiling = optionsFor(project, options);
        code.program = actors ? actors->compile(sources, wanted, compiling, files, found)
                              : c::compile(sources, files, compiling, found);
    } while (actors && code.program && barFailingSources(code, *actors));
    diagnostics.append(found);
    if (code.program)
        keepSources(code, files);
    return code;
}

std::shared_ptr<const Game> makeGame(const Level& level, const Code& code, const FileReader& files,
                                     const LoadOptions& options, Diagnostics& diagnostics) {
    const auto& stage = stageOf(level);
    Build build{.native = level.native,
                .stage = &stage,
                .scenario = stage.scenarioIndex(options.act),
                .seed = options.seed,
                .tracksOrigins = options.trackOrigins,
                .hasStandIn = options.standInPlayer,
                .program = code.program,
                .actors = code.actors,
                .sources = code.sources};
    readProgram(build);
    findBodies(build, files);
    arrangeStage(build, diagnostics);
    if (build.fields.size() > maxFields) {
        diagnostics.error(build.spanOf(build.fields[maxFields].row), "there are more than {} gravity fields",
                          maxFields);
        return nullptr;
    }
    return std::make_shared<Game>(std::move(build));
}

std::shared_ptr<const Runtime> loadRuntime(const Level& level, const FileReader& files,
                                           const LoadOptions& options, Diagnostics& diagnostics) {
    const auto& stage = stageOf(level);
    if (options.act && stage.scenarios[stage.scenarioIndex(options.act)].value != *options.act) {
        diagnostics.error({}, "there is no scenario {}; the scenarios are {} to {}", *options.act,
                          stage.scenarios.front().value, stage.scenarios.back().value);
        return nullptr;
    }
    auto sources = stage.sources;
    std::erase_if(sources, [](FileId file) { return !c::isCppSource(file); });
    const auto root = checkoutOf(level.project, files);
    const auto actors = root ? ActorSources::open(root, files, {.stop = options.stop}) : nullptr;
    const auto wanted = actors ? placedCreators(stage, actors->catalogue()) : std::vector<const Creator*>();
    const auto code = compileCode(level.project, sources, actors, wanted, files, options, diagnostics);
    const auto game = code.program ? makeGame(level, code, files, options, diagnostics) : nullptr;
    if (!game)
        return nullptr;
    Arena trial;
    Observer observer{.stop = options.stop};
    const bool starts = game->tryStart(trial, observer);
    diagnostics.append(observer.diagnostics);
    return starts ? game : nullptr;
}

} // namespace diorama::galaxy
