// The order of a frame, and of one object's turn.
#pragma once

#include "plugins/sm64/runtime/world.h"

namespace diorama::sm64 {

/// Throws a `Halt` or a `c::Fault`.
void playFrame(Host& host, const Input& input);

/// In the warning about an object that stops, between its behaviour and the reason.
constexpr std::string_view stopsRunning = " does not run: ";

} // namespace diorama::sm64
