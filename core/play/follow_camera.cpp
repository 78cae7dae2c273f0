#include "core/play/follow_camera.h"

#include <algorithm>
#include <glm/geometric.hpp>

namespace diorama {
namespace {

/// The share of the gap that is closed in a frame. Height lags most, so that a jump does not jerk the view.
constexpr double levelEasing = 0.4;
constexpr double heightEasing = 0.15;
constexpr double leashStiffness = 0.5;

Vec3 aimOf(const Walker& walker, const CameraTuning& tuning) {
    return walker.position + walker.up * tuning.aim;
}

} // namespace

void FollowCamera::placeBehind(const Walker& walker, const CameraTuning& tuning) {
    *this = {aimOf(walker, tuning), levelDirection(walker.facing, walker.up), walker.up, 0};
}

void FollowCamera::follow(const Walker& walker, double turn, const Surroundings& surroundings,
                          const CameraTuning& tuning) {
    const auto gap = aimOf(walker, tuning) - target;
    const auto level = flattened(gap, walker.up);
    const auto isFar = glm::length(gap) > tuning.distance;
    const auto lagsFar = glm::length(gap - level) > tuning.height;
    target += isFar ? gap : level * levelEasing + (gap - level) * (lagsFar ? levelEasing : heightEasing);
    up = walker.up;
    if (!isFar)
        forward = forward * tuning.distance + level * (levelEasing * leashStiffness);
    forward = turnedAbout(levelDirection(forward, up), up, turn * tuning.turnRate);

    // It looks from well above the eye, to find a hill that the eye has entered.
    const auto eye = target - forward * tuning.distance + up * tuning.height;
    const auto floor = surroundings.floor(eye + up * tuning.height);
    const auto wanted = floor ? std::max(tuning.height - floor->drop + tuning.aim, 0.0) : 0.0;
    lift += (wanted - lift) * (wanted > lift ? levelEasing : heightEasing);
}

Vec3 FollowCamera::direction(const Vec2& stick) const {
    return (forward * stick.y + glm::cross(forward, up) * stick.x) / std::max(glm::length(stick), 1.0);
}

Viewpoint FollowCamera::viewpoint(const CameraTuning& tuning) const {
    return {target - forward * tuning.distance + up * (tuning.height + lift), target};
}

} // namespace diorama
