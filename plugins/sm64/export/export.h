#pragma once

#include "core/engine.h"

namespace diorama::sm64 {

/// C in the folders of a decompilation checkout, and under `bin/` the bytes of each table.
std::vector<Output> exportSources(const Level& level, Diagnostics& diagnostics);

} // namespace diorama::sm64
