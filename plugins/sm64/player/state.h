#pragma once

#include "core/play/follow_camera.h"

namespace diorama::sm64 {

/// What the player remembers besides `gMarioState`. `World::player`.
struct PlayerState {
    Walker walker;
    FollowCamera camera;
    /// Where he starts again after a fall.
    Vec3 start{};
    std::int32_t startYaw = 0;
    std::uint32_t isStandIn = 0;
    std::uint32_t buttons = 0, formerButtons = 0;
    /// Frames left of each.
    std::int32_t punch = 0, poundLanding = 0;
    /// A puppet position holds him in place for this frame.
    std::uint32_t isPlaced = 0;
    std::uint32_t deaths = 0;
};

} // namespace diorama::sm64
