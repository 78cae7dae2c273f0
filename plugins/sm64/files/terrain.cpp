#include "plugins/sm64/files/terrain.h"

#include "plugins/sm64/source/tables.h"

#include <glm/common.hpp>

namespace diorama::sm64 {
namespace {

/// Boxes with a higher id hold gas.
constexpr int firstGasId = 50;

/// By what the surface does to the player. The first word that a name has counts.
std::uint32_t colourOf(const std::string& name) {
    static constexpr std::array<std::pair<std::string_view, std::uint32_t>, 14> colours{{
        {"DEFAULT", 0xFF8FB573},
        {"BURNING", 0xFFE8552D},
        {"DEATH", 0xFF4A3340},
        {"QUICKSAND", 0xFFC9A24B},
        {"NOT_SLIPPERY", 0xFFA9825A},
        {"VERY_SLIPPERY", 0xFF9FD8F0},
        {"ICE", 0xFFD2F1FA},
        {"SLIPPERY", 0xFF6FB7C9},
        {"WATER", 0xFF4F86D6},
        {"WIND", 0xFFBFD9C4},
        {"HANGABLE", 0xFFE0B040},
        {"WARP", 0xFFB070D8},
        {"CAM", 0xFF9A9FC4},
        {"HARD", 0xFF8C8C94},
    }};
    for (const auto& [word, colour] : colours)
        if (name.find(word, std::string_view("SURFACE").size()) != std::string::npos)
            return colour;
    return 0xFFB5A99A;
}

SharedMesh collisionMeshOf(const Collision& collision) {
    auto mesh = std::make_shared<Mesh>();
    std::map<int, Material> materials;
    for (const auto& triangle : collision.triangles) {
        auto& material = materials[triangle.surface];
        if (material.name.empty()) {
            material.name = constantName("SURFACE_", triangle.surface);
            material.colour = colourOf(material.name);
        }
        addTriangle(*mesh, triangle.corners, material);
    }
    return mesh->parts.empty() ? nullptr : mesh;
}

SharedMesh waterOf(const Collision& collision) {
    auto mesh = std::make_shared<Mesh>();
    for (const auto& [id, bounds] : collision.water) {
        const auto material = id < firstGasId ? Material{"water", 0x803C82D2} : Material{"gas", 0x60C8C850};
        const auto& [low, high] = bounds;
        addTriangle(*mesh, {low, {low.x, low.y, high.z}, high}, material);
        addTriangle(*mesh, {low, high, {high.x, low.y, low.z}}, material);
    }
    return mesh->parts.empty() ? nullptr : mesh;
}

} // namespace

std::shared_ptr<const Terrain> terrainOf(const Collision& collision, std::vector<SharedMesh> scenery) {
    auto terrain = std::make_shared<Terrain>(Terrain{.scenery = std::move(scenery),
                                                     .collisionMesh = collisionMeshOf(collision),
                                                     .water = waterOf(collision)});
    auto meshes = terrain->scenery;
    if (terrain->collisionMesh)
        meshes.push_back(terrain->collisionMesh);
    auto& bounds = terrain->bounds =
        meshes.empty() ? Bounds{{-1000, 0, -1000}, {1000, 0, 1000}} : meshes[0]->bounds;
    for (const auto& mesh : meshes)
        bounds = {glm::min(bounds.low, mesh->bounds.low), glm::max(bounds.high, mesh->bounds.high)};
    return terrain;
}

} // namespace diorama::sm64
