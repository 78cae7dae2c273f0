#pragma once

#include "core/base/diagnostics.h"
#include "core/level/level.h"

namespace diorama::papermario {

void checkObjects(const Level& level, Diagnostics& diagnostics);
void checkScripts(const Level& level, Diagnostics& diagnostics);

} // namespace diorama::papermario
