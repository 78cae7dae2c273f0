// Hot reload. The C engine knows nothing of scripts and tables, so this decides what a change to one means.
#pragma once

#include "plugins/sm64/runtime/build.h"

namespace diorama::sm64 {

/// False, with the world untouched, if it must be replayed.
bool moveWorld(const Build& running, const Build& next, Arena& arena);

} // namespace diorama::sm64
