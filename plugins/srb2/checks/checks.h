#pragma once

#include "core/base/diagnostics.h"
#include "core/level/level.h"

namespace diorama::srb2 {

/// What reading the scripts does not already report.
void checkLevel(const Level& level, Diagnostics& diagnostics);

} // namespace diorama::srb2
