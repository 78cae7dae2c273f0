#include "plugins/galaxy/runtime/load.h"

#include "core/c/compiler.h"
#include "core/c/library/standard_library.h"
#include "core/c/vm/objects.h"
#include "plugins/galaxy/calls/calls.h"
#include "plugins/galaxy/runtime/game.h"

#include <cctype>

namespace diorama::galaxy {
namespace {

c::CompileOptions commonOptions() {
    c::CompileOptions options{.memory = {.globalBytes = 1 << 18,
                                         .heapBytes = 4 << 20,
                                         .stackBytes = 1 << 17,
                                         .romBytes = 1 << 19,
                                         .maxCallDepth = 512},
                              .factoryBases = {"LiveActor"}};
    // First, so that they win over a checkout's own headers.
    options.preprocess.includePaths.emplace_back(":/galaxy/include");
    options.librarySources.emplace_back(":/galaxy/library/library.cpp");
    c::addStandardLibrary(options);
    addSceneCalls(options.natives);
    addStageCalls(options.natives);
    addCollisionCalls(options.natives);
    return options;
}

std::shared_ptr<const c::Program> compile(const Level& level, const FileReader& files,
                                          const LoadOptions& load, Diagnostics& diagnostics) {
    static const auto common = commonOptions();
    auto options = common;
    auto& paths = options.preprocess.includePaths;
    paths.insert(paths.end(), level.project.includePaths.begin(), level.project.includePaths.end());
    options.preprocess.defines = level.project.defines;
    options.stop = load.stop;
    if (const auto* running = dynamic_cast<const Game*>(load.previous))
        options.previous = running->build().program.get();
    auto sources = stageOf(level).sources;
    std::erase_if(sources, [](FileId file) { return !c::isCppSource(file); });
    return c::compile(sources, files, options, diagnostics);
}

void readProgram(Build& build, const FileReader& files) {
    const auto& program = *build.program;
    const auto slot = [&](std::string_view name) {
        return c::findVirtual(*c::findClass(program, "LiveActor"), name).value();
    };
    build.slots = {slot("init"),         slot("initAfterPlacement"), slot("movement"),      slot("calcAnim"),
                   slot("startClipped"), slot("endClipped"),         slot("receiveMessage")};
    for (const auto& [name, type] : program.classes)
        if (!type->span.file.isBuiltIn() && c::findFactory(program, *type) &&
            std::ranges::none_of(build.classes,
                                 [&, own = type](const auto* other) { return other->tag == own->tag; }))
            build.classes.push_back(type);
    for (const auto file : program.files)
        if (const auto text = file.isBuiltIn() ? nullptr : files.read(file))
            build.sources[file] = text;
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
        const auto isLetter = [](unsigned char each) { return std::isalnum(each) != 0; };
        Diagnostics unasked;
        if (!word.empty() && std::ranges::all_of(word, isLetter) && !build.findBody(word))
            if (auto body = findBody(*build.stage, word, files, unasked))
                build.bodies.push_back({word, std::move(*body)});
    }
}

} // namespace

std::shared_ptr<const Runtime> loadRuntime(const Level& level, const FileReader& files,
                                           const LoadOptions& options, Diagnostics& diagnostics) {
    const auto& stage = stageOf(level);
    if (options.act && stage.scenarios[stage.scenarioIndex(options.act)].value != *options.act) {
        diagnostics.error({}, "there is no scenario {}; the scenarios are {} to {}", *options.act,
                          stage.scenarios.front().value, stage.scenarios.back().value);
        return nullptr;
    }
    Build build{.native = level.native,
                .stage = &stage,
                .scenario = stage.scenarioIndex(options.act),
                .seed = options.seed,
                .tracksOrigins = options.trackOrigins,
                .hasStandIn = options.standInPlayer,
                .program = compile(level, files, options, diagnostics)};
    if (!build.program)
        return nullptr;
    readProgram(build, files);
    findBodies(build, files);
    arrangeStage(build, diagnostics);
    if (build.fields.size() > maxFields) {
        diagnostics.error(build.spanOf(build.fields[maxFields].row), "there are more than {} gravity fields",
                          maxFields);
        return nullptr;
    }
    const auto game = std::make_shared<Game>(std::move(build));
    Arena trial;
    Observer observer{.stop = options.stop};
    const bool starts = game->tryStart(trial, observer);
    diagnostics.append(observer.diagnostics);
    return starts ? game : nullptr;
}

} // namespace diorama::galaxy
