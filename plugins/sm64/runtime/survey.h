#pragma once

#include "plugins/sm64/runtime/game.h"

namespace diorama::sm64 {

/// Plays the level's first frames, then tries out alone each script that they did not show.
Survey surveyGame(const Game& game, Observer& observer);

} // namespace diorama::sm64
