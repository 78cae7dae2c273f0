// Sweeps upward, filling a trapezoid for as long as the same two edges face each other.
#include "plugins/srb2/map/sector_shape.h"

#include <algorithm>
#include <map>

namespace diorama::srb2 {
namespace {

struct Wall {
    Vec2 low{};
    Vec2 high{};
    bool startsRegion = false;

    Vec2 at(double y) const { return {low.x + (high.x - low.x) * ((y - low.y) / (high.y - low.y)), y}; }
};

/// Each pair of facing walls, and the height at which it began.
using Gaps = std::map<std::pair<const Wall*, const Wall*>, double>;

Gaps gapsBetween(std::vector<const Wall*>& walls, double bottom, double top) {
    const double middle = (bottom + top) / 2;
    std::ranges::sort(walls, {},
                      [&](const Wall* wall) { return std::pair(wall->at(middle).x, wall->startsRegion); });
    Gaps gaps;
    for (std::size_t index = 1; index < walls.size(); ++index)
        if (walls[index - 1]->startsRegion && !walls[index]->startsRegion)
            gaps.emplace(std::pair(walls[index - 1], walls[index]), bottom);
    return gaps;
}

} // namespace

std::vector<std::array<Vec2, 3>> triangulate(const std::vector<Edge>& edges, Effort& effort) {
    constexpr std::size_t stepsPerWall = 8;
    std::vector<Wall> walls;
    std::vector<double> levels;
    for (const auto& [from, to] : edges)
        if (from.y != to.y) {
            walls.push_back(from.y < to.y ? Wall{from, to, true} : Wall{to, from, false});
            levels.insert(levels.end(), {from.y, to.y});
        }
    std::ranges::stable_sort(walls, {}, [](const Wall& wall) { return wall.low.y; });
    std::ranges::sort(levels);
    levels.erase(std::unique(levels.begin(), levels.end()), levels.end());

    std::vector<std::array<Vec2, 3>> triangles;
    std::vector<const Wall*> active;
    Gaps open;
    auto next = walls.begin();
    for (std::size_t level = 0; level < levels.size(); ++level) {
        const double y = levels[level];
        std::erase_if(active, [&](const Wall* wall) { return wall->high.y <= y; });
        for (; next != walls.end() && next->low.y <= y; ++next)
            active.push_back(&*next);
        effort.spend(stepsPerWall * active.size());
        auto gaps = active.empty() ? Gaps() : gapsBetween(active, y, levels[level + 1]);
        for (const auto& [pair, bottom] : open) {
            const auto& [left, right] = pair;
            if (const auto same = gaps.find(pair); same != gaps.end()) {
                same->second = bottom;
                continue;
            }
            if (left->at(bottom).x < right->at(bottom).x)
                triangles.push_back({left->at(bottom), right->at(bottom), right->at(y)});
            if (left->at(y).x < right->at(y).x)
                triangles.push_back({left->at(bottom), right->at(y), left->at(y)});
        }
        open = std::move(gaps);
        requireAtMost(triangles.size(), mostTriangles, "triangles", {effort.map()});
    }
    return triangles;
}

} // namespace diorama::srb2
