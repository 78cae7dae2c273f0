// For the programs that play a level.
#pragma once

#include "app/engines.h"
#include "core/document/workspace.h"

#include <cstdlib>

namespace diorama::bench {

[[noreturn]] inline void fail(std::string_view why, const Diagnostics& diagnostics = {}) {
    for (const auto& diagnostic : diagnostics.all())
        fmt::print(stderr, "{}\n", diagnostic.message);
    fmt::print(stderr, "{}\n", why);
    std::exit(1);
}

struct Playable {
    const Description& description;
    std::shared_ptr<const Runtime> runtime;

    std::uint32_t framesIn(int seconds) const {
        return static_cast<std::uint32_t>(seconds * description.framesPerSecond);
    }
};

inline Playable loadLevel(const std::string& manifest, const LoadOptions& options) {
    Diagnostics diagnostics;
    const auto workspace = Workspace::open({{manifest}}, builtInEngines(), Reach::Related, diagnostics);
    auto runtime = workspace ? workspace->engine().load(*workspace->level(), workspace->documents(), options,
                                                        diagnostics)
                             : nullptr;
    if (!runtime || diagnostics.hasErrors())
        fail("the level does not load", diagnostics);
    return {workspace->engine().describe(), std::move(runtime)};
}

} // namespace diorama::bench
