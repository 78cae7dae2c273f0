#include "plugins/galaxy/geometry/solids.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace diorama::galaxy {
namespace {

constexpr float stepLength = 35;
constexpr float clearance = 1.2F;
/// The game has no such limit, and would all but hang.
constexpr float mostSteps = 4096;

/// Lists the prisms that the octree has for a box.
class PrismFinder {
public:
    PrismFinder(const kcl::Collision& collision, const Vec3f& low, const Vec3f& high)
        : collision_(collision) {
        const Vec3 last(~collision.masks);
        const Vec3 from = low - collision.lowest;
        const Vec3 to = high - collision.lowest;
        if (!isFinite(low + high) || glm::any(glm::lessThan(to, Vec3(0))) ||
            glm::any(glm::greaterThan(from, last + 1.0)))
            return;
        low_ = glm::clamp(from, Vec3(0), last);
        high_ = glm::clamp(to, Vec3(0), last);
        visit({}, 32);
    }

    std::vector<std::uint16_t> prisms() && {
        if (visitsLeft_ < 0) {
            found_.resize(std::min<std::size_t>(collision_.prisms.size(), 0x10000));
            std::iota(found_.begin(), found_.end(), 0);
        }
        std::ranges::sort(found_);
        found_.erase(std::unique(found_.begin(), found_.end()), found_.end());
        return std::move(found_);
    }

private:
    void visit(const glm::uvec3& corner, int widthShift) {
        if (--visitsLeft_ < 0)
            return;
        if (widthShift <= collision_.widthShift || widthShift == 0) {
            if (const auto leaf = collision_.leafAt(corner);
                leaf.widthShift >= widthShift || widthShift == 0) {
                found_.insert(found_.end(), leaf.prisms.begin(), leaf.prisms.end());
                return;
            }
        }
        const auto half = 1U << (widthShift - 1);
        for (std::uint32_t child = 0; child < 8; ++child) {
            const auto start = corner + glm::uvec3(child & 1, child >> 1 & 1, child >> 2) * half;
            const auto end = start + (half - 1);
            if (start.x <= high_.x && start.y <= high_.y && start.z <= high_.z && end.x >= low_.x &&
                end.y >= low_.y && end.z >= low_.z)
                visit(start, widthShift - 1);
        }
    }

    const kcl::Collision& collision_;
    glm::uvec3 low_{};
    glm::uvec3 high_{};
    /// Beyond this, trying every prism is quicker.
    int visitsLeft_ = 2000;
    std::vector<std::uint16_t> found_;
};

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
        for (const auto index : PrismFinder(collision, own - reach, own + reach).prisms()) {
            const auto contact = touchPrism(collision, collision.prisms[index], own, reach);
            const auto depth = contact ? contact->depth * scale : -1;
            if (depth >= 0 && depth <= collision.thickness && contacts.size() < room)
                contacts.push_back(inLevel(solid, *contact, depth));
        }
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
        for (const auto index : PrismFinder(collision, glm::min(start, end), glm::max(start, end)).prisms()) {
            const auto& prism = collision.prisms[index];
            const auto corner = collision.positions[prism.position];
            const auto normal = collision.normals[prism.faceNormal];
            const auto before = glm::dot(start - corner, normal);
            const auto after = glm::dot(end - corner, normal);
            if (!(prism.height > 0) || before < 0 || after > 0 || before == after)
                continue;
            const auto share = before / (before - after);
            const auto point = start + (end - start) * share;
            if ((!first || share < first->depth) && beyondEdges(collision, prism, point - corner) <= seam)
                first = inLevel(solid, {0, normal, point}, share);
        }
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
