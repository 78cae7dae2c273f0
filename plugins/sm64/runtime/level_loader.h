// Runs the level script, and fills a new world with one area.
#pragma once

#include "plugins/sm64/runtime/world.h"

namespace diorama::sm64 {

/// Throws a `Halt`.
void loadLevel(Host& host);

} // namespace diorama::sm64
