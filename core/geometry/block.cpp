#include "core/geometry/block.h"

#include "core/geometry/rotation.h"

#include <glm/geometric.hpp>

#include <cmath>
#include <numbers>

namespace diorama {
namespace {

/// Leaves out a half that has no area, as at a pole or on a ramp's side.
void addQuad(std::vector<Triangle>& triangles, const std::array<Vec3, 4>& corners) {
    for (const Triangle& half :
         {Triangle{corners[0], corners[1], corners[2]}, Triangle{corners[0], corners[2], corners[3]}})
        if (glm::length(glm::cross(half[1] - half[0], half[2] - half[0])) > 1e-9)
            triangles.push_back(half);
}

std::vector<Triangle> unitWedge(double backHeight) {
    const auto low = [](double x, double z) { return Vec3(x / 2, 0, z / 2); };
    const auto high = [&](double x, double z) { return Vec3(x / 2, z < 0 ? backHeight : 1, z / 2); };
    std::vector<Triangle> triangles;
    addQuad(triangles, {high(-1, -1), high(-1, 1), high(1, 1), high(1, -1)});
    addQuad(triangles, {low(-1, -1), low(1, -1), low(1, 1), low(-1, 1)});
    constexpr std::array<Vec2, 5> round{{{-1, -1}, {-1, 1}, {1, 1}, {1, -1}, {-1, -1}}};
    for (std::size_t side = 0; side < 4; ++side) {
        const auto from = round[side];
        const auto to = round[side + 1];
        addQuad(triangles, {low(from.x, from.y), low(to.x, to.y), high(to.x, to.y), high(from.x, from.y)});
    }
    return triangles;
}

std::vector<Triangle> unitSphere() {
    // Few, because the consoles count their surfaces.
    constexpr int meridians = 12;
    constexpr int bands = 8;
    const auto at = [](int meridian, int band) {
        const double round = 2 * std::numbers::pi * (meridian % meridians) / meridians;
        const double up = std::numbers::pi * band / bands;
        const double radius = band % bands == 0 ? 0 : std::sin(up) / 2;
        return Vec3(radius * std::sin(round), (1 - std::cos(up)) / 2, radius * std::cos(round));
    };
    std::vector<Triangle> triangles;
    for (int band = 0; band < bands; ++band)
        for (int meridian = 0; meridian < meridians; ++meridian)
            addQuad(triangles, {at(meridian, band), at(meridian + 1, band), at(meridian + 1, band + 1),
                                at(meridian, band + 1)});
    return triangles;
}

} // namespace

std::vector<Triangle> trianglesOf(const Block& block) {
    auto triangles =
        block.kind == BlockKind::Sphere ? unitSphere() : unitWedge(block.kind == BlockKind::Box ? 1 : 0);
    const auto turn = turnAbout(unitAxis(1), block.yaw);
    for (auto& triangle : triangles)
        for (auto& corner : triangle)
            corner = block.position + turn * (corner * block.size);
    return triangles;
}

} // namespace diorama
