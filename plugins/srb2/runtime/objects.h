// Making and removing objects, and their states.
#pragma once

#include "plugins/srb2/runtime/game.h"

namespace diorama::srb2 {

/// Null for type 0, or if its spawn action removed it. `position.z` may be `onFloor` or `onCeiling`.
Mobj* spawn(Game& game, const Point& position, std::int32_t type);
/// The offset is scaled but not turned. It takes the parent's scale and flip.
Mobj* spawnFrom(Game& game, const Mobj& parent, const Point& offset, std::int32_t type);
/// A fading copy of its picture.
Mobj* spawnGhost(Game& game, const Mobj& of);
/// A picture that stays on `owner`.
void spawnOverlay(Game& game, const Mobj& owner, std::int32_t state);
/// The player is never removed.
void remove(Game& game, Mobj& object);
/// Removes an object, its target, the target of that, and so on. `first` may be null.
void removeChain(Game& game, Mobj* first);

/// Runs the action, and goes on through states of no duration.
void enterState(Game& game, Mobj& object, std::int32_t state);
/// Runs no action.
void showState(Game& game, Mobj& object, std::int32_t state);
/// Steps the animation, and counts down to the next state.
void advanceState(Game& game, Mobj& object);
/// Runs a state's action on any object, with the state's variables or with others.
void runAction(Game& game, Mobj& object, std::int32_t state);
void runAction(Game& game, Mobj& object, std::int32_t state, std::int32_t var1, std::int32_t var2);

/// The game's own action of this number, whatever scripts have done to it. False if the preview lacks it.
bool runStockAction(Game& game, Mobj& object, std::int32_t action, std::int32_t var1, std::int32_t var2);

/// Leaves `destscale`, so it goes back unless that changes too.
void resize(Mobj& object, Fixed scale);
void setScale(Mobj& object, Fixed scale);
void setFlags(Game& game, Mobj& object, std::uint32_t flags);

} // namespace diorama::srb2
