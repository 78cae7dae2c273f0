#include "examples/orchard/runtime/load.h"

#include "core/c/compiler.h"
#include "core/c/vm/call.h"
#include "core/level/added_fields.h"
#include "examples/orchard/checks/checks.h"
#include "examples/orchard/files/console.h"
#include "examples/orchard/runtime/game.h"

namespace diorama::orchard {
namespace {

c::CompileOptions optionsFor(const Project& project, const LoadOptions& load) {
    c::CompileOptions options{
        .preprocess = {.includePaths = project.includePaths, .defines = project.defines},
        .memory = {.base = objectTable.address,
                   .reservedBytes = mostObjects * sizeof(Object),
                   .globalBytes = 4096,
                   .heapBytes = 0,
                   .stackBytes = 4096,
                   .romBytes = 4096,
                   .maxCallDepth = 64},
        .stop = load.stop};
    options.preprocess.includePaths.emplace_back(":/orchard/include");
    options.natives["addScore"] =
        c::bind([](c::Call& call, std::uint32_t points) { call.host<World>().score += points; });
    if (const auto* running = dynamic_cast<const Game*>(load.previous))
        options.previous = running->build().program.get();
    return options;
}

Object objectFor(const Placement& placement) {
    const auto number = [&](const char* field) {
        return static_cast<std::int32_t>(integerField(placement, field, 0));
    };
    return {.x = number("x"), .y = number("y"), .speed = number("speed"), .isAlive = 1};
}

} // namespace

std::shared_ptr<const Runtime> loadRuntime(const Level& level, const FileReader& files,
                                           const LoadOptions& options, Diagnostics& diagnostics) {
    if (!checkCount(level, diagnostics))
        return nullptr;
    const auto program = c::compile(level.scripts, files, optionsFor(level.project, options), diagnostics);
    if (!program)
        return nullptr;
    Build build{
        .program = program, .kinds = findKinds(*program, files), .tracksOrigins = options.trackOrigins};
    for (const auto& placement : level.placements)
        build.rows.push_back({placement.id, placement.type, objectFor(placement)});
    return std::make_shared<Game>(std::move(build));
}

} // namespace diorama::orchard
