// An actor from a checkout may meet code that is missing. It is then taken out of play with all that it has
// made, and the rest plays on.
#pragma once

#include "plugins/galaxy/runtime/world.h"

namespace diorama::galaxy {

/// Set in the flags of a `NameObj`, where the game has none. The guest knows it too.
constexpr std::uint16_t stoppedFlag = 0x8000;

/// Stops what a fault in this object's code belongs to; with no object, the placement that is being made.
/// False if the fault must end the run instead.
bool stopAfter(Host& host, const Halt& halt, Address object);

} // namespace diorama::galaxy
