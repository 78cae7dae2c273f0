#pragma once

#include "plugins/srb2/runtime/game.h"

namespace diorama::srb2 {

inline bool isUnderwater(const Mobj& object) {
    return object.eflags & mfe::underwater;
}

/// Sets `watertop`, `waterbottom` and the two flags. The player and pushables splash, and leap out faster.
void checkWater(Game& game, Mobj& object);
/// Kills an `MF_FIRE` object that is wet. True if it did.
bool quench(Game& game, Mobj& object);
/// A Skim rises or sinks to the surface.
void floatOnWater(Game& game, Mobj& skim);
/// For one that floats after its target: a Jet Jaw stays below the surface.
void keepUnderwater(Mobj& object);
/// Whether there is a surface here between its floor and its feet.
bool hasWaterBelow(const Game& game, const Mobj& object, Fixed x, Fixed y);

} // namespace diorama::srb2
