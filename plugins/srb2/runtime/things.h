// Loading a level: from Things to objects.
#pragma once

#include "plugins/srb2/runtime/game.h"

namespace diorama::srb2 {

/// Spawns the Things and the player, runs the spawn actions, and plays the two hidden tics.
void loadLevel(Game& game);
/// What a Thing of this number, with no settings, makes at this place.
void dropThing(Game& game, std::int32_t number, const Point& position);

/// What the game does to any new object of a stock type.
void setUpType(Game& game, Mobj& object);

} // namespace diorama::srb2
