#pragma once

#include "plugins/srb2/runtime/game.h"

namespace diorama::srb2 {

/// Throws a `PokeRefusal` if it cannot be done.
void applyPoke(Game& game, const Poke& poke);

} // namespace diorama::srb2
