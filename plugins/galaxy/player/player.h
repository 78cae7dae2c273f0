// The player: a puppet that only `Input::puppet` moves, or a stand-in that takes the buttons. The stand-in
// copies nothing of the game's movement, but sends the game's messages.
#pragma once

#include "plugins/galaxy/runtime/world.h"

namespace diorama::galaxy {

void createPlayer(Host& host);
void placePlayer(Host& host, const Vec3& feet);
void moveStandIn(Host& host, std::uint32_t buttons);
/// His answer.
bool messagePlayer(Host& host, std::uint32_t message, GuestPtr<guest::Sensor> sender);

/// What actors are clipped by.
Viewpoint viewpointOf(const Build& build, const PlayerState& player);
std::string_view actionOf(const PlayerState& player);

} // namespace diorama::galaxy
