// Naming what the preview does not do. Each action and each type is named once in a run.
#pragma once

#include "plugins/srb2/runtime/game.h"

namespace diorama::srb2 {

/// For `Build::lacksLogic`.
std::vector<bool> typesLackingLogic(const Definitions& definitions);
/// Whether its own logic runs, and every action that its states lead to.
bool runsFully(const Build& build, std::int32_t type);

/// For the map's specials, the add-ons' states, and the states of the types that are placed or added.
void warnOfGaps(Game& game);
/// `fallback` is used where no add-on wrote the state.
void warnOfAction(Game& game, std::int32_t state, Span fallback);
void warnOfType(Game& game, std::int32_t type, Span place = {});
/// If the map has a line that this tag would trigger.
void warnOfExecutor(Game& game, std::int32_t tag);

} // namespace diorama::srb2
