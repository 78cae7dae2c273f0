// The functions of Lua itself that the game has. None of them reaches a file or a clock.
#pragma once

#include "plugins/srb2/lua/vm/machine.h"

namespace diorama::srb2::lua {

std::span<const Native> basicFunctions();
std::span<const Native> stringFunctions();
std::span<const Native> tableFunctions();
/// Fixed-point numbers and angles, which stand in for `math`.
std::span<const Native> numberFunctions();
std::span<const Native> easingFunctions();

} // namespace diorama::srb2::lua
