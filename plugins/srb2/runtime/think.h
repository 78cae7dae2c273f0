#pragma once

#include "plugins/srb2/runtime/game.h"

namespace diorama::srb2 {

enum class Clock : std::uint8_t { Held, Runs };

/// Gives each object its turn, between the hooks of the frame.
void playTic(Game& game, Clock clock);

} // namespace diorama::srb2
