// The movement of a stand-in player. It copies no game's: it is only a way to get about a level.
#pragma once

#include "core/geometry/vector.h"

#include <cstdint>
#include <optional>

namespace diorama {

/// In the engine's units and frames.
struct WalkerTuning {
    double height = 160;
    /// A floor this far below a walker on the ground is stepped down to.
    double stepDown = 60;
    /// Steeper floors, whose normal has less of `up` than this, are slid down.
    double steepest = 0.5;
    double runSpeed = 32;
    double acceleration = 4;
    double braking = 6;
    double airAcceleration = 2;
    /// In radians.
    double turnRate = 0.5;
    double gravity = 4;
    double jumpSpeed = 52;
    double fallSpeed = 75;
    double poundSpeed = 60;
    /// How long a ground pound hangs in the air.
    std::int32_t poundDelay = 8;
    /// How late after an edge, or how early before landing, a jump may be asked for.
    std::int32_t jumpGrace = 4;
};

/// The engine's collision. Each query is for a walker whose feet are at this point.
class Surroundings {
public:
    struct Floor {
        /// From the feet down to it. Negative for a step up.
        double drop = 0;
        Vec3 normal{};
    };

    virtual ~Surroundings() = default;
    virtual std::optional<Floor> floor(const Vec3& feet) const = 0;
    /// From the feet up to the ceiling.
    virtual std::optional<double> headroom(const Vec3& feet) const = 0;
    virtual Vec3 outsideWalls(const Vec3& feet) const = 0;
};

struct WalkerInput {
    /// At right angles to `Walker::up`, and at most 1 long.
    Vec3 direction{};
    /// Held. Letting go cuts a jump short.
    bool jump = false;
    bool pound = false;
};

/// Plain data with no padding, so that it can live in an arena.
struct Walker {
    enum class Stance : std::int32_t { Standing, Falling, Jumping, Pounding, Stunned };

    Vec3 position{};
    Vec3 velocity{};
    /// Unit vectors. The engine may change `up` at any time.
    Vec3 up{0, 1, 0};
    Vec3 facing{0, 0, 1};
    Stance stance = Stance::Falling;
    /// Frames left of a pound's delay, or of being stunned.
    std::int32_t wait = 0;
    std::int32_t framesToJump = 0;
    std::int32_t framesJumpIsWanted = 0;
    std::int32_t heldJump = 0;
    std::int32_t heldPound = 0;

    /// What happened in one step.
    struct Report {
        bool pounded = false;
        bool hitCeiling = false;
    };
    Report step(const WalkerInput& input, const Surroundings& surroundings, const WalkerTuning& tuning);

    void placeAt(const Vec3& feet);
    void bounce(double speed);
    /// The input is ignored for this many frames.
    void knockBack(const Vec3& push, std::int32_t frames);

    double rise() const;
    bool isOnGround() const { return stance == Stance::Standing; }
};

/// The part of `v` at right angles to the unit vector `up`.
Vec3 flattened(const Vec3& v, const Vec3& up);
/// That part as a unit vector. If there is none, any unit vector at right angles to `up`.
Vec3 levelDirection(const Vec3& v, const Vec3& up);
/// Turns a level vector anticlockwise, as seen from above.
Vec3 turnedAbout(const Vec3& v, const Vec3& up, double radians);

} // namespace diorama
