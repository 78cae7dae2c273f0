#pragma once

#include "core/engine.h"
#include "plugins/papermario/checkout/linking.h"

namespace diorama::papermario {

/// The names of `Input::buttons`, from bit 0.
std::vector<std::string> buttons();

/// Null after an error. A seed of 0 is the game's own, 1. A map of a checkout indexes it, unless `index` is
/// given.
std::shared_ptr<const Runtime> loadRuntime(const Level& level, const FileReader& files,
                                           const LoadOptions& options, Diagnostics& diagnostics,
                                           SharedIndex index = {});

} // namespace diorama::papermario
