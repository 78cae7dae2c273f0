#pragma once

#include "core/play/follow_camera.h"

namespace diorama::sm64 {

/// What the player remembers besides `gMarioState`. `World::player`.
struct PlayerState {
    Walker walker;
    FollowCamera camera;
    /// Where he starts again after a fall.
    Vec3 start{};
    /// The height of the last floor that he stood on.
    double groundHeight = 0;
    std::int32_t startYaw = 0;
    std::uint32_t isStandIn = 0;
    std::uint32_t buttons = 0, formerButtons = 0;
    /// Frames left of each.
    std::int32_t punch = 0, poundLanding = 0;
    /// A puppet position holds him in place for this frame.
    std::uint32_t isPlaced = 0;
    /// What `gMarioState->heldObj` was, in case its slot is used again.
    ObjectId heldId = 0;
};

} // namespace diorama::sm64
