#pragma once

#include "core/geometry/mesh.h"

#include <optional>

namespace diorama {

/// Each test gives how many times `direction` the hit lies from `origin`, and nothing for one behind it.
struct Ray {
    Vec3 origin{};
    Vec3 direction{};

    Vec3 at(double distance) const { return origin + direction * distance; }

    std::optional<double> toPlane(const Vec3& point, const Vec3& normal) const;
    /// 0 from inside.
    std::optional<double> toBox(const Bounds& box) const;
    /// Passes through the backs of triangles.
    std::optional<double> toMesh(const Mesh& mesh) const;
    /// How far along `line` it comes closest to this ray. Nothing if the two are nearly parallel.
    std::optional<double> closestAlong(const Ray& line) const;
};

} // namespace diorama
