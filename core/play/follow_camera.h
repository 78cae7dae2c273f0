#pragma once

#include "core/play/frame.h"
#include "core/play/walker.h"

namespace diorama {

/// In the engine's units and frames.
struct CameraTuning {
    double distance = 1100;
    double height = 480;
    /// How far above the feet it looks.
    double aim = 120;
    /// In radians.
    double turnRate = 0.09;
};

/// Trails a walker as if on a leash. Plain data, so that it can live in an arena.
struct FollowCamera {
    Vec3 target{};
    /// Level and of unit length: the way that pushing the stick up goes.
    Vec3 forward{0, 0, 1};
    Vec3 up{0, 1, 0};
    /// How far it has risen to stay above the ground.
    double lift = 0;

    void placeBehind(const Walker& walker, const CameraTuning& tuning);
    /// A positive `turn` looks further left.
    void follow(const Walker& walker, double turn, const Surroundings& surroundings,
                const CameraTuning& tuning);
    /// Where the stick points in the world. `stick.x` is to the right and `stick.y` away.
    Vec3 direction(const Vec2& stick) const;
    Viewpoint viewpoint(const CameraTuning& tuning) const;
};

} // namespace diorama
