#pragma once

#include "core/play/follow_camera.h"
#include "plugins/galaxy/runtime/guest.h"

namespace diorama::galaxy {

/// A puppet uses only the walker's position. It has no padding, so that equal worlds have equal bytes.
struct PlayerState {
    Walker walker;
    FollowCamera camera;
    c::GuestPtr<guest::Player> shared;
    std::uint32_t heldButtons;
    std::int32_t health;
    /// Frames left of each, and frames so far with nothing underfoot.
    std::int32_t spin;
    std::int32_t safety;
    std::int32_t airborne;
    /// 1 + the solid that he stands on, and where it was then.
    std::uint32_t ground;
    std::uint32_t hasSpunInAir;
    Transform groundPlace;
    /// The actors that this spin has hit.
    std::array<c::GuestPtr<guest::Actor>, 8> spun;
};

} // namespace diorama::galaxy
