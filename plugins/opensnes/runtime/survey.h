#pragma once

#include "plugins/opensnes/runtime/game.h"

namespace diorama::opensnes {

/// Plays the game's first moments unseen, to learn its types and how each looks.
Survey surveyGame(const Game& game, Observer& observer);

/// Plays a new world up to its first update pass, past any title screen. False if the run ended.
bool playOpening(const Game& game, Arena& arena, Observer& observer);

} // namespace diorama::opensnes
