#pragma once

#include "core/base/diagnostics.h"
#include "core/level/level.h"

namespace diorama::galaxy {

/// What the tables alone show. The runtime reports names with no class, and too many sensors.
void checkStage(const Level& level, Diagnostics& diagnostics);

} // namespace diorama::galaxy
