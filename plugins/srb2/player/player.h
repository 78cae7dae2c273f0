// The player: a puppet that only touches things, or a stand-in that the user steers.
#pragma once

#include "plugins/srb2/runtime/game.h"

namespace diorama::srb2 {

constexpr Fixed playerTopSpeed = 36 * fracUnit;

void spawnPlayer(Game& game);
/// As a frame starts. A puppet position makes even a stand-in a puppet for that frame.
void steerPlayer(Game& game, const Input& input);
void takePlayerTurn(Game& game);
void describePlayer(const Build& build, const World& world, Frame& frame);

/// Whether touching an enemy hurts the enemy.
bool isAttacking(const Game& game);
/// True if the hit counted.
bool hurtPlayer(Game& game, const Mobj* inflictor, std::uint8_t type);
void playerWasSprung(Game& game, Mobj& spring);
void giveRings(Game& game, std::int32_t count);

/// The player or a pushable has met an `MF_SPECIAL` object.
void touch(Game& game, Mobj& item, Mobj& toucher);

} // namespace diorama::srb2
