#include "core/level/arrange.h"

#include "core/geometry/rotation.h"
#include "core/level/edit_builders.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace diorama {
namespace {

double shareOf(int index, int count) {
    return count > 1 ? static_cast<double>(index) / (count - 1) : 0;
}

double sideOf(double low, double high, Side side) {
    return side == Side::Low ? low : side == Side::High ? high : (low + high) / 2;
}

void appendMove(Edit& edit, const Level& level, const Placement& placement, int axis, double distance) {
    for (auto& field : movedFields(level, placement, unitAxis(axis) * distance))
        edit.sets.push_back({placement.id, std::move(field.name), std::move(field.value)});
}

} // namespace

std::vector<Vec3> pointsAlong(std::span<const Vec3> path, int count) {
    std::vector<double> reached{0};
    for (std::size_t at = 1; at < path.size(); ++at)
        reached.push_back(reached.back() + glm::distance(path[at - 1], path[at]));
    if (reached.back() == 0)
        return {path.begin(), path.begin() + (path.empty() ? 0 : 1)};
    const bool isLoop = glm::distance(path.front(), path.back()) < reached.back() / 1000;
    std::vector<Vec3> points;
    for (int index = 0; index < count; ++index) {
        const double goal = reached.back() * shareOf(index, isLoop ? count + 1 : count);
        const auto next = std::ranges::upper_bound(reached, goal) - reached.begin();
        points.push_back(next == std::ssize(reached)
                             ? path.back()
                             : path[next - 1] + (path[next] - path[next - 1]) * (goal - reached[next - 1]) /
                                                    (reached[next] - reached[next - 1]));
    }
    return points;
}

std::vector<Vec3> pointsAround(const Vec3& centre, const Vec3& rim, int axis, int count) {
    auto arm = rim - centre;
    arm[axis] = 0;
    std::vector<Vec3> points;
    for (int index = 0; index < count; ++index)
        points.push_back(centre + turnAbout(unitAxis(axis), 360.0 * index / count) * arm);
    return points;
}

std::vector<Vec3> pointsAcross(const Vec3& from, const Vec3& to, int axis, int columns, int rows) {
    const auto across = unitAxis(axis) * (to - from);
    std::vector<Vec3> points;
    for (int row = 0; row < rows; ++row)
        for (int column = 0; column < columns; ++column)
            points.push_back(from + across * shareOf(column, columns) +
                             (to - from - across) * shareOf(row, rows));
    return points;
}

Edit alignEdit(const Level& level, const Selection& selection, int axis, Side side, const BodyOf& bodyOf) {
    const auto placements = selectedPlacements(level, selection);
    double low = INFINITY;
    double high = -INFINITY;
    for (const auto* placement : placements) {
        const auto body = bodyOf(*placement).movedBy(placement->position);
        low = std::min(low, body.low[axis]);
        high = std::max(high, body.high[axis]);
    }
    Edit edit;
    for (const auto* placement : placements) {
        const auto body = bodyOf(*placement).movedBy(placement->position);
        appendMove(edit, level, *placement, axis,
                   sideOf(low, high, side) - sideOf(body.low[axis], body.high[axis], side));
    }
    return edit;
}

Edit distributeEdit(const Level& level, const Selection& selection, int axis, const BodyOf& bodyOf) {
    std::multimap<double, const Placement*> byMiddle;
    for (const auto* placement : selectedPlacements(level, selection))
        byMiddle.emplace(placement->position[axis] + bodyOf(*placement).centre()[axis], placement);
    Edit edit;
    for (int index = 0; const auto& [middle, placement] : byMiddle) {
        const double goal = std::lerp(byMiddle.begin()->first, byMiddle.rbegin()->first,
                                      shareOf(index++, static_cast<int>(byMiddle.size())));
        appendMove(edit, level, *placement, axis, goal - middle);
    }
    return edit;
}

} // namespace diorama
