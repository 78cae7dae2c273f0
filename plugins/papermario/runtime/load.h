#pragma once

#include "core/engine.h"

namespace diorama::papermario {

/// The names of `Input::buttons`, from bit 0.
std::vector<std::string> buttons();

/// Null after an error. A seed of 0 is the game's own, 1.
std::shared_ptr<const Runtime> loadRuntime(const Level& level, const FileReader& files,
                                           const LoadOptions& options, Diagnostics& diagnostics);

} // namespace diorama::papermario
