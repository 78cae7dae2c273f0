#include "plugins/opensnes/runtime/load.h"

#include "core/c/checkout/checkout_options.h"
#include "core/c/library/standard_library.h"
#include "core/document/locating.h"
#include "plugins/opensnes/assembly/routines.h"
#include "plugins/opensnes/checkout/checkouts.h"
#include "plugins/opensnes/files/generated.h"
#include "plugins/opensnes/runtime/calls.h"
#include "plugins/opensnes/runtime/game.h"
#include "plugins/opensnes/runtime/pvsneslib.h"

#include <algorithm>
#include <utility>

namespace diorama::opensnes {
namespace {

constexpr std::uint32_t kilobyte = 1024;

c::CompileOptions engineOptions() {
    c::CompileOptions options{.strictCallbacks = true};
    options.preprocess.model = {.intBytes = 2, .maxAlignment = 2, .longDoubleBytes = 8};
    options.preprocess.defines = {"__OPENSNES__=1", "FAR="};
    options.preprocess.includePaths = {":/opensnes/include"};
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

/// A bank that outgrows one bank of the ROM has a label for each part.
c::HostData emptySoundBank() {
    c::HostData bank{.name = "sound bank", .labels = {{"SOUNDBANK__"}}};
    for (int part = 0; part < 16; ++part)
        bank.labels.push_back({fmt::format("SOUNDBANK__{}", part)});
    return bank;
}

std::vector<FileId> withExtension(const std::vector<FileId>& files, std::string_view extension) {
    std::vector<FileId> found;
    std::ranges::copy_if(files, std::back_inserter(found),
                         [&](FileId file) { return file.extension() == extension; });
    return found;
}

c::CompileOptions optionsFor(const Project& project, Sdk sdk, const LoadOptions& load) {
    static const auto common = engineOptions();
    auto options = common;
    if (sdk == Sdk::PvSnesLib)
        adaptToPvSnesLib(options);
    auto& paths = options.preprocess.includePaths;
    paths.insert(paths.begin(), project.includePaths.begin(), project.includePaths.end());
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

    const auto makefile = makefileOf(sources.front(), files);
    const WithGeneratedFiles built(files, makefile);
    const auto assemblies = withExtension(project.files, ".asm");
    Build build{.sdk = makefile.sdk, .seed = options.seed, .tracksOrigins = options.trackOrigins};
    auto compiling = optionsFor(project, build.sdk, options);
    const auto errorsBefore = diagnostics.errorCount();
    for (const auto assembly : assemblies)
        if (auto data = build.rom.add(assembly, {built, liveTables, options.trackOrigins}, diagnostics))
            compiling.hostData.push_back(std::move(*data));
    if (makefile.soundBankHeader)
        compiling.hostData.push_back(emptySoundBank());
    if (folderAbove(sources.front(), [&](FileId folder) { return sdkCheckouts().isRoot(folder, files); }))
        compiling.checkout =
            std::make_shared<c::CheckoutOptions>(c::CheckoutOptions{.toleratesOwnErrors = true});
    compiling.memory = memoryFor(compiling.hostData);
    build.assembly = addRoutines(assemblies, built, compiling, diagnostics);
    build.program = c::compile(sources, built, compiling, diagnostics);
    if (!build.program || diagnostics.errorCount() != errorsBefore)
        return nullptr;

    const auto main = build.program->findFunction("main");
    if (!main || build.program->functions[*main].length == 0) {
        diagnostics.error({sources.front()}, "the game has no function 'main'{}",
                          compiling.checkout ? " that compiles" : "");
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
