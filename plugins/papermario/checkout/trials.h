// Hidden runs of a map of a checkout.
#pragma once

#include "plugins/papermario/runtime/game.h"

namespace diorama::papermario {

/// Story 0 at entry 0, unless the map then makes no NPCs. In that case it is the first entry that makes some,
/// at story 0 or else at a value that the map's scripts compare `GB_StoryProgress` with.
void chooseArrival(Game& game, const std::stop_token& stop);

/// The map's types, with `whyNotRunning` for those whose objects do not compile, or soon stop.
std::vector<ObjectType> typesWithReasons(const Game& game, const std::stop_token& stop);

/// Nothing if the map makes its NPCs and starts their AI, and then runs for this many frames with nothing
/// missing. The player stands still, and flees from every battle.
std::optional<Diagnostic> tryPlaying(const Game& game, int frames, const std::stop_token& stop);

} // namespace diorama::papermario
