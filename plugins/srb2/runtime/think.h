#pragma once

#include "plugins/srb2/runtime/game.h"

namespace diorama::srb2 {

/// Gives each object its turn. It does not move the level clock.
void runThinkers(Game& game);

} // namespace diorama::srb2
