// Damage, death and missiles.
#pragma once

#include "plugins/srb2/runtime/game.h"

namespace diorama::srb2 {

///  `inflictor` is what hit, and `source` who is behind that. True if the hit counted.
bool damage(Game& game, Mobj& victim, Mobj* inflictor, Mobj* source, std::uint8_t type = 0,
            std::int32_t amount = 1);
void kill(Game& game, Mobj& victim, Mobj* inflictor, Mobj* source, std::uint8_t type = 0);
/// Hurts what it can see within `reach`, once for each cell that it is in.
void blast(Game& game, Mobj& centre, Mobj* source, Fixed reach, std::uint8_t type = 0);

void explodeMissile(Game& game, Mobj& missile);
/// Moves a new missile half a step on. False if it has burst at once.
bool releaseMissile(Game& game, Mobj& missile);
/// These give null if it has burst at once. The second fires from the shooter's middle.
Mobj* fireMissile(Game& game, Mobj& shooter, std::int32_t type, const Point& from, const Point& at);
Mobj* fireMissileAt(Game& game, Mobj& shooter, const Mobj& victim, std::int32_t type);
/// A missile with its shooter's scale and flip, not yet moving.
Mobj* loadMissile(Game& game, const Mobj& shooter, std::int32_t type, const Point& from);
/// Sets its angle and momentum to cover `offset` at `speed`.
void aim(Mobj& object, const Point& offset, Fixed speed);

} // namespace diorama::srb2
