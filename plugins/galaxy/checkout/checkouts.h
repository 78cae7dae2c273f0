#pragma once

#include "core/checkouts.h"

namespace diorama::galaxy {

/// A decompilation has the game's code and none of its stages, so its levels are those that the user keeps in
/// it.
const Checkouts& decompilations();

} // namespace diorama::galaxy
