#pragma once

#include "plugins/opensnes/runtime/game.h"

namespace diorama::opensnes {

/// Plays the game's first moments unseen, to learn its types and how each looks.
Survey surveyGame(const Game& game, Observer& observer);

} // namespace diorama::opensnes
