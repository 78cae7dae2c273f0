// Where the preview's own code wins over a checkout's: the engine, and the parts of the game that are not
// played. Everything else runs from the checkout.
#pragma once

#include "core/c/compiler.h"

namespace diorama::sm64 {

struct Host;

bool isStoodInFor(std::string_view name);

/// Changes the runtime's natives and memory map to what a checkout's code expects.
void addStandIns(c::CompileOptions& options, bool isHacker);

/// Gives the checkout's variables what loading a level would. Call it before any object is made.
void enterLevel(Host& host);

} // namespace diorama::sm64
