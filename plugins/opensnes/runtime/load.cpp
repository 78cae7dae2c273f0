#include "plugins/opensnes/runtime/load.h"

#include "core/c/library/standard_library.h"
#include "plugins/opensnes/runtime/calls.h"
#include "plugins/opensnes/runtime/game.h"

#include <algorithm>

namespace diorama::opensnes {
namespace {

constexpr std::uint32_t kilobyte = 1024;

c::CompileOptions engineOptions() {
    c::CompileOptions options{.strictCallbacks = true};
    options.preprocess.model = {.intBytes = 2, .maxAlignment = 2, .longDoubleBytes = 8};
    options.preprocess.defines = {"__OPENSNES__=1", "FAR="};
    addObjectCalls(options);
    addPassCalls(options);
    addMapCalls(options);
    addConsoleCalls(options);
    addVideoCalls(options);
    c::addStandardLibrary(options);
    return options;
}

c::MemoryMap memoryFor(const std::vector<c::HostData>& data) {
    constexpr std::uint32_t engineRamBytes = 8 * kilobyte;
    static_assert(sizeof(EngineRam) <= engineRamBytes);
    // In large steps, because a world cannot be reloaded into another memory map.
    constexpr std::size_t romStep = 256 * kilobyte;
    std::size_t dataBytes = 0;
    for (const auto& block : data)
        dataBytes += block.bytes.size();
    return {.base = firstAddress,
            .reservedBytes = engineRam.address - firstAddress + engineRamBytes,
            .globalBytes = 128 * kilobyte,
            .heapBytes = 32 * kilobyte,
            .stackBytes = 32 * kilobyte,
            .romBytes = static_cast<std::uint32_t>((dataBytes / romStep + 3) * romStep)};
}

std::vector<FileId> withExtension(const std::vector<FileId>& files, std::string_view extension) {
    std::vector<FileId> found;
    std::ranges::copy_if(files, std::back_inserter(found),
                         [&](FileId file) { return file.extension() == extension; });
    return found;
}

c::CompileOptions optionsFor(const Project& project, const LoadOptions& load) {
    static const auto common = engineOptions();
    auto options = common;
    options.preprocess.includePaths = project.includePaths;
    options.preprocess.includePaths.emplace_back(":/opensnes/include");
    std::ranges::copy(project.defines, std::back_inserter(options.preprocess.defines));
    if (const auto* running = dynamic_cast<const Game*>(load.previous))
        options.previous = running->build().program.get();
    options.stop = load.stop;
    return options;
}

} // namespace

std::shared_ptr<const Runtime> loadRuntime(const Level& level, const std::vector<Output>& liveTables,
                                           const FileReader& files, const LoadOptions& options,
                                           Diagnostics& diagnostics) {
    const auto& project = level.project;
    const auto sources = withExtension(level.scripts, ".c");
    if (sources.empty()) {
        diagnostics.error(
            {project.files.empty() ? FileId() : project.files.front()},
            "there is no C file to play; open the game's folder or Makefile, or name its sources");
        return nullptr;
    }

    Build build{.seed = options.seed, .tracksOrigins = options.trackOrigins};
    auto compiling = optionsFor(project, options);
    const auto errorsBefore = diagnostics.errorCount();
    for (const auto assembly : withExtension(project.files, ".asm"))
        if (auto data = build.rom.add(assembly, {files, liveTables, options.trackOrigins}, diagnostics))
            compiling.hostData.push_back(std::move(*data));
    compiling.memory = memoryFor(compiling.hostData);
    build.program = c::compile(sources, files, compiling, diagnostics);
    if (!build.program || diagnostics.errorCount() != errorsBefore)
        return nullptr;

    const auto main = build.program->findFunction("main");
    if (!main || build.program->functions[*main].length == 0) {
        diagnostics.error({sources.front()}, "the game has no function 'main'");
        return nullptr;
    }
    build.main = *main;
    build.states = statesOfFunctions(level, files);
    for (const auto file : build.program->files)
        if (!file.isBuiltIn())
            build.sources[file] = files.read(file);
    for (const auto& placement : level.placements)
        build.placements.push_back(placement.id);
    return std::make_shared<Game>(std::move(build));
}

} // namespace diorama::opensnes
