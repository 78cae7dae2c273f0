#pragma once

#include "core/engine.h"

namespace diorama::orchard {

/// False, with an error, if the console could not load the level at all.
bool checkCount(const Level& level, Diagnostics& diagnostics);
void checkLevel(const Level& level, const Survey* survey, Diagnostics& diagnostics);

} // namespace diorama::orchard
