#include "core/play/walker.h"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

namespace diorama {
namespace {

using Stance = Walker::Stance;

/// A frame's move is cut into parts, so that it cannot skip a thin wall.
constexpr int movesPerFrame = 4;
constexpr double tiny = 1e-9;

Vec3 approached(const Vec3& from, const Vec3& goal, double step) {
    const auto distance = glm::distance(from, goal);
    return distance <= step ? goal : from + (goal - from) * (step / distance);
}

void setRise(Walker& walker, double speed) {
    walker.velocity = flattened(walker.velocity, walker.up) + walker.up * speed;
}

bool canSteer(const Walker& walker) {
    return walker.stance != Stance::Pounding && walker.stance != Stance::Stunned;
}

void readButtons(Walker& walker, const WalkerInput& input, const WalkerTuning& tuning) {
    const auto countDown = [&](bool restart, std::int32_t frames) {
        return restart ? tuning.jumpGrace : std::max(frames - 1, 0);
    };
    walker.framesToJump = countDown(walker.isOnGround(), walker.framesToJump);
    walker.framesJumpIsWanted = countDown(input.jump && !walker.heldJump, walker.framesJumpIsWanted);
    const auto wantsPound = input.pound && !walker.heldPound;
    walker.heldJump = input.jump;
    walker.heldPound = input.pound;
    if (!canSteer(walker))
        return;
    if (walker.framesToJump > 0 && walker.framesJumpIsWanted > 0) {
        walker.bounce(tuning.jumpSpeed);
        walker.stance = Stance::Jumping;
        walker.framesJumpIsWanted = 0;
    } else if (wantsPound && !walker.isOnGround()) {
        walker.stance = Stance::Pounding;
        walker.wait = tuning.poundDelay;
    }
}

void steer(Walker& walker, const Vec3& direction, const WalkerTuning& tuning) {
    const auto isPushed = glm::length(direction) > tiny;
    if (isPushed) {
        const auto angle = std::atan2(glm::dot(glm::cross(walker.facing, direction), walker.up),
                                      glm::dot(walker.facing, direction));
        walker.facing =
            turnedAbout(walker.facing, walker.up, std::clamp(angle, -tuning.turnRate, tuning.turnRate));
    }
    const auto level = flattened(walker.velocity, walker.up);
    const auto brakes = !isPushed || glm::dot(level, direction) < 0;
    const auto rate = !walker.isOnGround() ? tuning.airAcceleration
                      : brakes             ? tuning.braking
                                           : tuning.acceleration;
    walker.velocity += approached(level, direction * tuning.runSpeed, rate) - level;
}

void fall(Walker& walker, const WalkerTuning& tuning) {
    if (walker.stance == Stance::Pounding) {
        walker.velocity = walker.up * (walker.wait > 0 ? 0.0 : -tuning.poundSpeed);
    } else if (!walker.isOnGround()) {
        const auto isCutShort = walker.stance == Stance::Jumping && !walker.heldJump && walker.rise() > 0;
        setRise(walker, std::max(walker.rise() - tuning.gravity * (isCutShort ? 3 : 1), -tuning.fallSpeed));
    }
}

void land(Walker& walker, Walker::Report& report, const WalkerTuning& tuning) {
    setRise(walker, 0);
    report.pounded = report.pounded || walker.stance == Stance::Pounding;
    if (walker.stance == Stance::Stunned)
        walker.velocity = approached(walker.velocity, {}, tuning.braking / movesPerFrame);
    else
        walker.stance = Stance::Standing;
}

void meetFloor(Walker& walker, const std::optional<Surroundings::Floor>& floor, Walker::Report& report,
               const WalkerTuning& tuning) {
    const auto flatness = floor ? glm::dot(floor->normal, walker.up) : 0;
    const auto reach = walker.isOnGround() ? tuning.stepDown : 0;
    if (floor && floor->drop <= reach && (flatness >= tuning.steepest || walker.stance == Stance::Pounding)) {
        walker.position -= walker.up * floor->drop;
        if (walker.isOnGround() || walker.rise() <= 0)
            land(walker, report, tuning);
        return;
    }
    if (walker.isOnGround())
        walker.stance = Stance::Falling;
    if (floor && floor->drop < 0) {
        // Sliding never gains height. A jump is allowed, or a steep gully would be a trap.
        const auto downhill = levelDirection(floor->normal, walker.up);
        walker.position -= floor->normal * (floor->drop * flatness);
        walker.velocity -= downhill * std::min(glm::dot(walker.velocity, downhill), 0.0);
        walker.framesToJump = tuning.jumpGrace;
    }
}

void movePart(Walker& walker, const Surroundings& surroundings, Walker::Report& report,
              const WalkerTuning& tuning) {
    const auto part = walker.velocity / double{movesPerFrame};
    auto feet = surroundings.outsideWalls(walker.position + part);
    auto floor = surroundings.floor(feet);
    if (const auto headroom = surroundings.headroom(feet); headroom && *headroom < tuning.height) {
        const auto before = surroundings.headroom(walker.position);
        const auto wasFree = !before || *before >= tuning.height;
        const auto rising = std::max(glm::dot(part, walker.up), 0.0);
        if (rising > 0) {
            setRise(walker, 0);
            report.hitCeiling = true;
            feet -= walker.up * rising;
        }
        if (wasFree && floor && *headroom + floor->drop < tuning.height)
            feet -= flattened(feet - walker.position, walker.up);
        floor = surroundings.floor(feet);
    }
    walker.position = feet;
    meetFloor(walker, floor, report, tuning);
}

} // namespace

Walker::Report Walker::step(const WalkerInput& input, const Surroundings& surroundings,
                            const WalkerTuning& tuning) {
    facing = levelDirection(facing, up);
    if (isOnGround())
        setRise(*this, 0);
    readButtons(*this, input, tuning);
    if (canSteer(*this))
        steer(*this, input.direction, tuning);
    fall(*this, tuning);
    Report report;
    for (int part = 0; part < movesPerFrame; ++part)
        movePart(*this, surroundings, report, tuning);
    wait = std::max(wait - 1, 0);
    if (stance == Stance::Stunned && wait == 0)
        stance = Stance::Falling;
    return report;
}

void Walker::placeAt(const Vec3& feet) {
    position = feet;
    knockBack({}, 0);
    stance = Stance::Falling;
}

void Walker::bounce(double speed) {
    setRise(*this, speed);
    stance = Stance::Falling;
    framesToJump = 0;
}

void Walker::knockBack(const Vec3& push, std::int32_t frames) {
    velocity = push;
    stance = Stance::Stunned;
    wait = frames;
    framesToJump = 0;
}

double Walker::rise() const {
    return glm::dot(velocity, up);
}

Vec3 flattened(const Vec3& v, const Vec3& up) {
    return v - up * glm::dot(v, up);
}

Vec3 levelDirection(const Vec3& v, const Vec3& up) {
    auto level = flattened(v, up);
    if (glm::length(level) < tiny)
        level = flattened(std::abs(up.z) < 0.9 ? Vec3{0, 0, 1} : Vec3{1, 0, 0}, up);
    return glm::normalize(level);
}

Vec3 turnedAbout(const Vec3& v, const Vec3& up, double radians) {
    return v * std::cos(radians) + glm::cross(up, v) * std::sin(radians);
}

} // namespace diorama
