// The order of a frame, and of one object's turn.
#pragma once

#include "plugins/sm64/runtime/world.h"

namespace diorama::sm64 {

/// Throws a `Halt` or a `c::Fault`.
void playFrame(Host& host, const Input& input);

} // namespace diorama::sm64
