// The player: a puppet, or a stand-in that takes the buttons. Both keep `Ram::player` up to date.
//
// The stand-in moves before triggers, scripts and entities, and fills `Ram::collision` for them, with an
// entity's id where it meets one: `curFloor` while it stands, `lastTouchedFloor` as it jumps off,
// `curCeiling` as its head hits, `curWall` and `pushingAgainstWall` while it walks into something,
// `curInspect` while it faces something within reach, and `lastWallHammered` as its hammer lands.
// Its `actionState` is idle, run, jump, falling, land, hammer, talk, spinJump, spinPound or launch.
#pragma once

#include "plugins/papermario/runtime/world.h"

namespace diorama::papermario {

/// Throws the stand-in this high, as a spring does. The puppet stays.
void launchPlayer(Host& host, float height);
/// These nest.
void disablePlayerInput(Host& host, bool disabled);
/// Shows text over the player until A is pressed, or for a while. It also goes to the event log.
void showMessage(Host& host, std::string_view text);
/// Marks a place for a while, as for an item that pops out. It also goes to the event log.
void showMarker(Host& host, std::string_view label, const Vec3f& position);
/// "ITEM_MUSHROOM", or the number if it has no name.
std::string itemName(std::int32_t item);

} // namespace diorama::papermario
