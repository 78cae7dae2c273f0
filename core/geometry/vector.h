#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

namespace diorama {

/// In the engine's own axes and units. A double holds every engine's coordinates exactly.
using Vec2 = glm::dvec2;
using Vec3 = glm::dvec3;

struct Bounds {
    Vec3 low{};
    Vec3 high{};

    Vec3 size() const { return high - low; }
    Vec3 centre() const { return (low + high) / 2.0; }
    Bounds movedBy(const Vec3& offset) const { return {low + offset, high + offset}; }
    bool operator==(const Bounds&) const = default;
};

} // namespace diorama
