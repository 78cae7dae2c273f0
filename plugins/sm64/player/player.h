// Mario: either a puppet with no physics, or a stand-in that the user steers.
#pragma once

#include "core/play/runtime.h"
#include "plugins/sm64/calls/maths.h"
#include "plugins/sm64/player/state.h"

namespace diorama::sm64 {

struct Host;
struct MarioState;

/// Once Mario's object exists, at the position and yaw of `MARIO_POS`. Fills in `gMarioState`.
void startPlayer(Host& host, bool standIn);
/// What the game gives a Mario who starts here: his floor, the water above him, and his action.
void settlePuppet(Host& host, const Vec3f& start);
/// Before anything else in a frame.
void beginPlayerFrame(Host& host, const Input& input);
/// `bhv_mario_update`.
void updatePlayer(Host& host);
/// Adds the viewpoint and the status lines.
void describePlayer(const PlayerState& player, const MarioState& mario, Frame& frame);

} // namespace diorama::sm64
