#include "core/geometry/figure.h"

#include "core/geometry/block.h"

namespace diorama {
namespace {

void add(Mesh& mesh, const Block& block, const Material& material) {
    for (const auto& triangle : trianglesOf(block))
        addTriangle(mesh, triangle, material);
}

Mesh creature() {
    Mesh mesh;
    add(mesh, {BlockKind::Sphere, {0, 0.1, 0}, {0.95, 0.9, 0.95}}, {"body", 0xFFE8825A});
    for (const double side : {-1.0, 1.0}) {
        add(mesh, {BlockKind::Sphere, {0.25 * side, 0, 0.12}, {0.34, 0.2, 0.5}}, {"foot", 0xFF7A4430});
        add(mesh, {BlockKind::Sphere, {0.17 * side, 0.52, 0.37}, {0.22, 0.28, 0.18}}, {"eye", 0xFFFFFDF5});
        add(mesh, {BlockKind::Sphere, {0.16 * side, 0.58, 0.44}, {0.1, 0.15, 0.08}}, {"pupil", 0xFF33262B});
    }
    return mesh;
}

Mesh gem() {
    constexpr std::array<Vec3, 5> girdle{
        {{0, 0.55, 0.4}, {0.4, 0.55, 0}, {0, 0.55, -0.4}, {-0.4, 0.55, 0}, {0, 0.55, 0.4}}};
    Mesh mesh;
    for (std::size_t side = 0; side + 1 < girdle.size(); ++side) {
        addTriangle(mesh, {girdle[side], girdle[side + 1], Vec3(0, 1, 0)}, {"crown", 0xFFFFDE59});
        addTriangle(mesh, {girdle[side + 1], girdle[side], Vec3(0)}, {"pavilion", 0xFFF5B82E});
    }
    return mesh;
}

Mesh pot() {
    Mesh mesh;
    add(mesh, {BlockKind::Box, {}, {0.62, 0.78, 0.62}}, {"body", 0xFF8C6FC4});
    add(mesh, {BlockKind::Box, {0, 0.78, 0}, {0.72, 0.2, 0.72}}, {"rim", 0xFFB79CE8});
    add(mesh, {BlockKind::Box, {0, 0.98, 0}, {0.5, 0.02, 0.5}}, {"mouth", 0xFF33262B});
    return mesh;
}

} // namespace

SharedMesh meshOf(Figure figure) {
    static const std::array meshes{std::make_shared<const Mesh>(creature()),
                                   std::make_shared<const Mesh>(gem()), std::make_shared<const Mesh>(pot())};
    return meshes[static_cast<std::size_t>(figure)];
}

} // namespace diorama
