#pragma once

#include "core/engine.h"

namespace diorama::orchard {

/// The level as a table in C, for the game's own build.
std::vector<Output> exportTable(const Level& level, Diagnostics& diagnostics);

} // namespace diorama::orchard
