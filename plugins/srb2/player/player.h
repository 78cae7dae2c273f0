// The player: a puppet that only touches things, or a stand-in that the user steers.
#pragma once

#include "plugins/srb2/runtime/game.h"

namespace diorama::srb2 {

constexpr Fixed playerTopSpeed = 36 * fracUnit;

/// The bits of `Player::heldButtons`, in the order of `buttons`.
enum class Control : std::uint8_t { Forward, Back, Left, Right, Jump, Spin, TurnLeft, TurnRight };

constexpr bool isDown(std::uint32_t held, Control control) {
    return held >> static_cast<int>(control) & 1;
}

void spawnPlayer(Game& game);
/// As a frame starts. A puppet position makes even a stand-in a puppet for that frame.
void steerPlayer(Game& game, const Input& input);
void takePlayerTurn(Game& game);
void describePlayer(const Build& build, const World& world, Frame& frame);

/// Whether touching an enemy hurts the enemy.
bool isAttacking(const Game& game);
/// True if the hit counted. One that is forced counts even while it flashes.
bool hurtPlayer(Game& game, const HookArguments& hit, bool isForced = false);
void playerWasSprung(Game& game, Mobj& spring);
void giveRings(Game& game, std::int32_t count);

/// The player or a pushable has met an `MF_SPECIAL` object.
void touch(Game& game, Mobj& item, Mobj& toucher);

} // namespace diorama::srb2
