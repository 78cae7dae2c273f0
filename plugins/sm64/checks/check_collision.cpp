#include "core/base/words.h"
#include "plugins/sm64/checks/checks.h"

#include <glm/common.hpp>

#include <algorithm>

namespace diorama::sm64 {
namespace {

constexpr int boundary = 8192;
constexpr int hackerBoundary = 16384;
constexpr int cellSize = 1024;
constexpr std::size_t maxTriangles = 2300;
constexpr int maxCellEntries = 7000;
constexpr std::size_t maxObjectVertices = 200;
constexpr std::size_t maxWaterBoxes = 20;
/// A floor counts up to this far above the point.
constexpr double floorReach = 78;

/// A triangle joins each cell that its bounds, grown a little, touch.
int cellsOf(const CollisionTriangle& triangle) {
    constexpr double margin = 50;
    const auto& [a, b, c] = triangle.corners;
    const auto cell = [](const Vec3& point) {
        return glm::ivec3(glm::clamp((point + double{boundary}) / double{cellSize}, 0.0, 15.0));
    };
    const auto cells =
        cell(glm::max(a, glm::max(b, c)) + (margin - 1)) - cell(glm::min(a, glm::min(b, c)) - margin) + 1;
    return cells.x * cells.z;
}

void checkGround(const Ground& ground, bool isHacker, Diagnostics& diagnostics) {
    const auto& triangles = ground.collision.triangles;
    const int limit = isHacker ? hackerBoundary : boundary;
    const auto isOutside = [&](const CollisionTriangle& triangle) {
        return std::ranges::any_of(triangle.corners, [&](const Vec3& corner) {
            return std::max(std::abs(corner.x), std::abs(corner.z)) > limit;
        });
    };
    if (const auto first = std::ranges::find_if(triangles, isOutside); first != triangles.end())
        diagnostics.warning(first->span,
                            "collision reaches past the level boundary at {} in x or z, where the game finds "
                            "no surface ({} of {})",
                            limit, std::ranges::count_if(triangles, isOutside),
                            counted(std::ssize(triangles), "triangle"));
    if (ground.collision.water.size() > maxWaterBoxes)
        diagnostics.error(ground.array->span, "'{}' has {} water boxes, but the game holds {}",
                          ground.array->name, ground.collision.water.size(), maxWaterBoxes);
    // HackerSM64 sizes its pool to fit.
    if (isHacker)
        return;
    int entries = 0;
    for (const auto& triangle : triangles)
        entries += cellsOf(triangle);
    if (triangles.size() > maxTriangles)
        diagnostics.error(triangles[maxTriangles].span,
                          "the area has {} triangles, but the surface pool holds {}", triangles.size(),
                          maxTriangles);
    else if (entries > maxCellEntries)
        diagnostics.error(ground.array->span,
                          "the area's triangles take {} entries in the grid of cells, but the surface pool "
                          "holds {}; large triangles take many",
                          entries, maxCellEntries);
}

} // namespace

bool hasFloorBeneath(const std::vector<CollisionTriangle>& triangles, const Vec3& position) {
    return std::ranges::any_of(triangles, [&](const CollisionTriangle& triangle) {
        for (std::size_t edge = 0; edge < 3; ++edge) {
            const auto along = triangle.corners[(edge + 1) % 3] - triangle.corners[edge];
            const auto toPoint = position - triangle.corners[edge];
            if (along.z * toPoint.x < along.x * toPoint.z)
                return false;
        }
        const auto normal = triangle.normal();
        const auto offset = position - triangle.corners[0];
        return normal.y > 0.01 &&
               offset.y + (offset.x * normal.x + offset.z * normal.z) / normal.y >= -floorReach;
    });
}

void checkCollision(const Reading& reading, Diagnostics& diagnostics) {
    std::set<const DataArray*> checked{nullptr};
    for (const auto& ground : reading.grounds)
        if (checked.insert(ground->array).second)
            checkGround(*ground, reading.isHacker, diagnostics);
    for (const auto* array : reading.layout.arrays)
        if (array->kind == ArrayKind::Collision && !checked.contains(array))
            if (const auto count = readCollision(*array, *reading.layout.facts, diagnostics).vertexCount;
                count > maxObjectVertices && !reading.isHacker)
                diagnostics.error(array->span, "'{}' has {} vertices, but an object's collision may have {}",
                                  array->name, count, maxObjectVertices);
}

} // namespace diorama::sm64
