#include "plugins/galaxy/player/terrain.h"

#include <cmath>

namespace diorama::galaxy {
namespace {

/// Rays start at this height, so it is also the highest step.
constexpr double knee = 70;
constexpr double reachDown = 200;
constexpr double reachUp = 150;
constexpr double chest = 100;
constexpr float bodyRadius = 45;

} // namespace

std::optional<Contact> SolidSurroundings::underfoot(const Vec3& feet) const {
    return castRay(solids_, feet + up_ * knee, up_ * -reachDown);
}

std::optional<Surroundings::Floor> SolidSurroundings::floor(const Vec3& feet) const {
    const auto hit = underfoot(feet);
    return hit ? std::optional(Floor{hit->depth * reachDown - knee, hit->normal}) : std::nullopt;
}

std::optional<double> SolidSurroundings::headroom(const Vec3& feet) const {
    const auto hit = castRay(solids_, feet + up_ * knee, up_ * reachUp);
    return hit ? std::optional(knee + hit->depth * reachUp) : std::nullopt;
}

Vec3 SolidSurroundings::outsideWalls(const Vec3& feet) const {
    std::vector<Contact> contacts;
    touchSphere(solids_, feet + up_ * chest, bodyRadius, 16, contacts);
    Vec3 push(0);
    for (const auto& contact : contacts) {
        if (std::abs(glm::dot(Vec3(contact.normal), up_)) > 0.5)
            continue;
        // The triangles of one wall push only once between them.
        const auto out = levelDirection(contact.normal, up_);
        push += out * std::max(contact.depth - glm::dot(push, out), 0.0);
    }
    return feet + push;
}

} // namespace diorama::galaxy
