#include "core/geometry/floor.h"

#include <algorithm>
#include <cmath>

namespace diorama {

std::optional<double> floorBelow(const CollisionGrid& collision, double left, double right, double from) {
    const auto& grid = collision.grid;
    const auto within = [](double index, int count) {
        return static_cast<int>(std::clamp<double>(index, 0, count));
    };
    const int firstColumn = within(std::floor(left / grid.cellSize), grid.columns);
    const int endColumn = within(std::ceil(std::max(right, left + 1) / grid.cellSize), grid.columns);
    const auto bears = [&](int column, int row) {
        const auto cell = row < 0 ? 0 : grid.at(column, row);
        const auto kind = cell == 0 ? SurfaceKind::Other : collision.surfaces[cell - 1].kind;
        return kind == SurfaceKind::Solid || kind == SurfaceKind::Slope || kind == SurfaceKind::Platform;
    };
    for (int row = within(std::ceil(from / grid.cellSize), grid.rows); row < grid.rows; ++row)
        for (int column = firstColumn; column < endColumn; ++column)
            if (bears(column, row) && !bears(column, row - 1))
                return row * grid.cellSize;
    return std::nullopt;
}

} // namespace diorama
