#include "core/geometry/mesh.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>

namespace diorama {

void addTriangle(Mesh& mesh, const Triangle& corners, const Material& material) {
    auto part = std::ranges::find_if(
        mesh.parts, [&](const Mesh::Part& known) { return known.material.name == material.name; });
    if (part == mesh.parts.end())
        part = mesh.parts.insert(part, {material});
    const auto across = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
    const auto normal = across == Vec3() ? across : glm::normalize(across);
    for (const auto& corner : corners) {
        mesh.bounds = mesh.vertices.empty()
                          ? Bounds{corner, corner}
                          : Bounds{glm::min(mesh.bounds.low, corner), glm::max(mesh.bounds.high, corner)};
        part->indices.push_back(static_cast<std::uint32_t>(mesh.vertices.size()));
        mesh.vertices.push_back({corner, normal});
    }
}

} // namespace diorama
