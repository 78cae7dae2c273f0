#include "core/geometry/ray.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace diorama {
namespace {

/// So that a ray along an edge falls through neither triangle.
constexpr double edgeSlack = 1e-9;

std::optional<double> toTriangle(const Ray& ray, const Vec3& corner, const Vec3& first, const Vec3& second) {
    const auto across = glm::cross(ray.direction, second);
    const double facing = glm::dot(first, across);
    if (facing <= 0)
        return std::nullopt;
    const auto fromCorner = ray.origin - corner;
    const double u = glm::dot(fromCorner, across) / facing;
    if (u < -edgeSlack || u > 1 + edgeSlack)
        return std::nullopt;
    const auto turned = glm::cross(fromCorner, first);
    const double v = glm::dot(ray.direction, turned) / facing;
    const double distance = glm::dot(second, turned) / facing;
    return v >= -edgeSlack && u + v <= 1 + edgeSlack && distance >= 0 ? std::optional(distance)
                                                                      : std::nullopt;
}

} // namespace

std::optional<double> Ray::toPlane(const Vec3& point, const Vec3& normal) const {
    const double slope = glm::dot(direction, normal);
    if (std::abs(slope) < 1e-6)
        return std::nullopt;
    const double distance = glm::dot(point - origin, normal) / slope;
    return distance >= 0 ? std::optional(distance) : std::nullopt;
}

std::optional<double> Ray::toBox(const Bounds& box) const {
    double enters = 0;
    double leaves = INFINITY;
    for (int axis = 0; axis < 3; ++axis) {
        if (direction[axis] == 0) {
            if (origin[axis] < box.low[axis] || origin[axis] > box.high[axis])
                return std::nullopt;
            continue;
        }
        const double low = (box.low[axis] - origin[axis]) / direction[axis];
        const double high = (box.high[axis] - origin[axis]) / direction[axis];
        enters = std::max(enters, std::min(low, high));
        leaves = std::min(leaves, std::max(low, high));
    }
    return enters <= leaves ? std::optional(enters) : std::nullopt;
}

std::optional<double> Ray::toMesh(const Mesh& mesh) const {
    std::optional<double> nearest;
    if (!toBox({mesh.bounds.low - 1.0, mesh.bounds.high + 1.0}))
        return nearest;
    for (const auto& part : mesh.parts) {
        for (std::size_t at = 0; at + 2 < part.indices.size(); at += 3) {
            const auto corner = [&](int index) {
                return Vec3(mesh.vertices[part.indices[at + index]].position);
            };
            const auto hit = toTriangle(*this, corner(0), corner(1) - corner(0), corner(2) - corner(0));
            if (hit && *hit < nearest.value_or(INFINITY))
                nearest = hit;
        }
    }
    return nearest;
}

std::optional<double> Ray::closestAlong(const Ray& line) const {
    // The plane that holds this ray, and faces along the line as squarely as it can.
    const auto normal = glm::cross(direction, glm::cross(line.direction, direction));
    const double slope = glm::dot(line.direction, normal);
    return std::abs(slope) < 1e-3 ? std::nullopt
                                  : std::optional(glm::dot(origin - line.origin, normal) / slope);
}

} // namespace diorama
