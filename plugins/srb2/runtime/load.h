#pragma once

#include "core/engine.h"

namespace diorama::srb2 {

/// `Description::buttons`.
std::vector<Button> buttons();

/// `Engine::load`. A seed of 0 is the game's own.
std::shared_ptr<const Runtime> loadRuntime(const Level& level, const FileReader& files,
                                           const LoadOptions& options, Diagnostics& diagnostics);

} // namespace diorama::srb2
