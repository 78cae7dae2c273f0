#include "plugins/galaxy/geometry/solids.h"

#include "exporters/kcl/search.h"

#include <algorithm>
#include <cmath>

namespace diorama::galaxy {
namespace {

constexpr float stepLength = 35;
constexpr float clearance = 1.2F;
/// The game has no such limit, and would all but hang.
constexpr float mostSteps = 4096;

/// How far a point, taken from the prism's first corner, is beyond the edge that it is furthest beyond.
float beyondEdges(const kcl::Collision& collision, const kcl::Prism& prism, const Vec3f& offset) {
    const auto along = [&](std::size_t edge) {
        return glm::dot(offset, collision.normals[prism.edgeNormals[edge]]);
    };
    return std::max({along(0), along(1), along(2) - prism.height});
}

/// In the collision's own space.
std::optional<Contact> touchPrism(const kcl::Collision& collision, const kcl::Prism& prism,
                                  const Vec3f& centre, float radius) {
    const auto offset = centre - collision.positions[prism.position];
    const auto normal = collision.normals[prism.faceNormal];
    const auto height = glm::dot(offset, normal);
    if (!(prism.height > 0) || height > radius)
        return std::nullopt;
    const auto beyond = beyondEdges(collision, prism, offset);
    const auto foot = centre - normal * height;
    if (beyond <= 0)
        return Contact{0, normal, foot, radius - height};
    const auto corners = beyond < radius ? collision.cornersOf(prism) : std::nullopt;
    if (!corners)
        return std::nullopt;
    Vec3f nearest = (*corners)[0];
    for (std::size_t edge = 0; edge < 3; ++edge)
        if (const auto point = nearestOnSegment(foot, (*corners)[edge], (*corners)[(edge + 1) % 3]);
            squared(point - foot) < squared(nearest - foot))
            nearest = point;
    const auto aside = glm::distance(nearest, foot);
    if (aside > height || aside >= radius)
        return std::nullopt;
    return Contact{0, normal, nearest, std::sqrt(radius * radius - aside * aside) - height};
}

Contact inLevel(const Solid& solid, const Contact& own, float depth) {
    const auto scale = glm::length(solid.place.column(0));
    return {solid.index, solid.place.turn() * own.normal / scale, solid.place.apply(own.point), depth};
}

/// For each axis, the largest push each way.
Vec3f pushOf(std::span<const Contact> contacts) {
    Vec3f most(0);
    Vec3f least(0);
    for (const auto& contact : contacts) {
        const auto push = contact.normal * (contact.depth + clearance);
        most = glm::max(most, push);
        least = glm::min(least, push);
    }
    return most + least;
}

} // namespace

void touchSphere(std::span<const Solid> solids, const Vec3f& centre, float radius, std::size_t room,
                 std::vector<Contact>& contacts) {
    for (const auto& solid : solids) {
        const auto& collision = *solid.collision;
        const auto scale = glm::length(solid.place.column(0));
        const auto own = solid.place.undo(centre);
        const auto reach = radius / scale;
        kcl::NearPrisms(collision, own - reach, own + reach).forEach([&](const kcl::Prism& prism) {
            const auto contact = touchPrism(collision, prism, own, reach);
            const auto depth = contact ? contact->depth * scale : -1;
            if (depth >= 0 && depth <= collision.thickness && contacts.size() < room)
                contacts.push_back(inLevel(solid, *contact, depth));
        });
    }
}

std::optional<Contact> castRay(std::span<const Solid> solids, const Vec3f& from, const Vec3f& along) {
    // So that no ray slips between two triangles.
    constexpr float seam = 0.01F;
    std::optional<Contact> first;
    for (const auto& solid : solids) {
        const auto& collision = *solid.collision;
        const auto start = solid.place.undo(from);
        const auto end = solid.place.undo(from + along);
        const kcl::NearPrisms near(collision, glm::min(start, end), glm::max(start, end));
        near.forEach([&](const kcl::Prism& prism) {
            const auto corner = collision.positions[prism.position];
            const auto normal = collision.normals[prism.faceNormal];
            const auto before = glm::dot(start - corner, normal);
            const auto after = glm::dot(end - corner, normal);
            if (!(prism.height > 0) || before < 0 || after > 0 || before == after)
                return;
            const auto share = before / (before - after);
            const auto point = start + (end - start) * share;
            if ((!first || share < first->depth) && beyondEdges(collision, prism, point - corner) <= seam)
                first = inLevel(solid, {0, normal, point}, share);
        });
    }
    return first;
}

Sweep sweepSphere(std::span<const Solid> solids, const Vec3f& centre, float radius, const Vec3f& velocity,
                  std::size_t room) {
    Sweep sweep;
    // Goes on until it touches something, and is pushed out. Gives what is left of the way.
    const auto advance = [&](const Vec3f& way, bool testsFirst) {
        const auto steps = static_cast<int>(std::fmin(glm::length(way) / stepLength, mostSteps)) + 1;
        const auto step = way * (1.0F / static_cast<float>(steps));
        const auto earlier = sweep.contacts.size();
        for (int taken = testsFirst ? 0 : 1; taken <= steps; ++taken) {
            sweep.moved += taken == 0 ? Vec3f(0) : step;
            touchSphere(solids, centre + sweep.moved, radius, room, sweep.contacts);
            if (sweep.contacts.size() == earlier)
                continue;
            const auto push = pushOf(std::span(sweep.contacts).subspan(earlier));
            sweep.moved += push;
            sweep.push += push;
            return taken == steps ? std::nullopt : std::optional(step * static_cast<float>(steps - taken));
        }
        return std::optional<Vec3f>();
    };
    if (auto rest = advance(velocity, true)) {
        const auto away = unitOrZero(sweep.push);
        *rest -= away * std::min(glm::dot(*rest, away), 0.0F);
        if (glm::dot(*rest, velocity) >= 0)
            advance(*rest, false);
    }
    return sweep;
}

} // namespace diorama::galaxy
