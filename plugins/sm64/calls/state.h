// What the engine functions remember between calls, as plain data.
#pragma once

#include "plugins/sm64/calls/maths.h"

namespace diorama::sm64 {

/// `World::calls`.
struct CallState {
    struct Logged {
        std::uint32_t key = 0;
        std::uint32_t frame = 0;
    };

    Random random;
    Angle sparkleAngle = 0;
    std::int16_t lastKnownRoom = 0;
    std::int16_t dialogId = -1;
    /// The frame in which the open dialog or cutscene ends, or 0.
    std::uint32_t sceneEnd = 0;
    std::uint32_t saveFlags = 0;
    /// Recent events, so that one that repeats is told once.
    std::array<Logged, 64> logged{};
};

} // namespace diorama::sm64
