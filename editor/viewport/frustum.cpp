#include "editor/viewport/frustum.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <array>

namespace diorama::editor {
namespace {

/// More than an outline adds to an object, and than the pointer may miss one by.
constexpr double marginPixels = 16;

struct Side {
    Vec3 point{};
    Vec3 inward{};
};

} // namespace

BoxTest showsIn(const Camera& camera, const QRectF& area) {
    const auto wide = area.adjusted(-marginPixels, -marginPixels, marginPixels, marginPixels);
    const std::array rays{camera.rayAt(wide.topLeft()), camera.rayAt(wide.topRight()),
                          camera.rayAt(wide.bottomRight()), camera.rayAt(wide.bottomLeft())};
    std::array<Side, rays.size()> sides;
    for (std::size_t side = 0; side < sides.size(); ++side) {
        const auto& [origin, direction] = rays[side];
        const auto normal = glm::cross(direction, rays[(side + 1) % rays.size()].at(1) - origin);
        const bool facesIn = glm::dot(normal, rays[(side + 2) % rays.size()].at(1) - origin) > 0;
        sides[side] = {origin, facesIn ? normal : -normal};
    }
    return [sides](const Bounds& box) {
        return std::ranges::none_of(sides, [&](const Side& side) {
            return glm::dot(box.centre() - side.point, side.inward) +
                       glm::dot(box.size() / 2.0, glm::abs(side.inward)) <
                   0;
        });
    };
}

BoxTest showsAt(const Camera& camera, const QPointF& point) {
    return showsIn(camera, {point, QSizeF(0, 0)});
}

BoxTest showsInView(const Camera& camera) {
    return showsIn(camera, {{}, camera.size});
}

} // namespace diorama::editor
