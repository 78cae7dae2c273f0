// The engine's functions, as behaviours call them.
#pragma once

#include "core/c/compiler.h"

namespace diorama::sm64 {

/// Adds the natives, with `bhv_mario_update` and the stock behaviours' functions among them.
/// Their declarations are in diorama/functions.h, and the stock scripts in resources/sm64/library.
void addEngineCalls(c::CompileOptions& options);

} // namespace diorama::sm64
