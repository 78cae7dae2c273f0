#pragma once

#include "core/checkouts.h"

namespace diorama::papermario {

/// Checkouts of the game's decompilation: their maps, and which of those run.
const Checkouts& decompilations();

} // namespace diorama::papermario
