#pragma once

#include "core/level/symbols.h"
#include "plugins/srb2/definitions/definitions.h"

namespace diorama::srb2 {

/// What SOC and Lua can name. A key's `type` is that of the constants that suit it.
Symbols symbolsOf(const Definitions& definitions);

} // namespace diorama::srb2
