// Moving against walls, floors and other objects.
#pragma once

#include "plugins/srb2/runtime/game.h"

namespace diorama::srb2 {

constexpr Fixed stepHeight = 24 * fracUnit;
constexpr Fixed floatSpeed = 4 * fracUnit;

/// Whether nothing blocks it there. It touches what it would overlap, and fills in `Game::probe`.
bool checkPosition(Game& game, Mobj& object, Fixed x, Fixed y);
/// The same where it is, for one that `moveLevel` has just brought there and `moveUpright` has raised or
/// lowered.
void checkPositionAfterMove(Game& game, Mobj& object);
/// What the mover of `Game::probe` does to one object near it. False if that blocks it.
bool meet(Game& game, Mobj& other);

enum class Ledges : std::uint8_t { Refuse, Allow };
/// Whether it could go there, in steps. Only its height and its contacts change.
bool canReach(Game& game, Mobj& object, Fixed x, Fixed y, Ledges ledges);
bool tryMove(Game& game, Mobj& object, Fixed x, Fixed y, Ledges ledges = Ledges::Allow);
inline bool tryStep(Game& game, Mobj& object, const Point& offset, Ledges ledges = Ledges::Allow) {
    return tryMove(game, object, object.pos.x + offset.x, object.pos.y + offset.y, ledges);
}
/// Checks its position, and takes the floor and the ceiling that it finds.
void refreshHeights(Game& game, Mobj& object);
/// Always goes, and then does that.
void teleport(Game& game, Mobj& object, const Point& position);
bool canSee(Game& game, const Mobj& looker, const Mobj& other);

/// Whether it can neither pass the wall nor step through it.
bool isStoppedBy(const Game& game, const Mobj& object, const Wall& wall);
/// After a move by momentum has failed.
void slide(Game& game, Mobj& object);
void bounce(Game& game, Mobj& object);

/// The half of a turn that follows `momx` and `momy`, for ordinary objects and for scenery and rings. The
/// first gives whether it went all the way.
bool moveLevel(Game& game, Mobj& object);
void driftLevel(Game& game, Mobj& object);
void applyFriction(Mobj& object, const Point& before);
/// The half that follows `momz`. False if the turn ends there.
bool moveUpright(Game& game, Mobj& object);
bool moveSceneryUpright(Game& game, Mobj& object);
bool needsUprightMove(const Mobj& object);
bool isInDeathPit(const Game& game, const Mobj& object);
/// Also settles which way up it is.
Fixed gravityOn(const Game& game, Mobj& object);
bool isPushable(const Game& game, const Mobj& object);
/// Whether it keeps bouncing on the floor, like a lost ring.
bool isBouncy(const Mobj& object);

} // namespace diorama::srb2
