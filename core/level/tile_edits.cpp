#include "core/level/tile_edits.h"

#include <algorithm>
#include <cmath>

namespace diorama {
namespace {

std::size_t indexOf(const Grid<Tile>& tiles, const Cell& cell) {
    return static_cast<std::size_t>(cell.y) * tiles.columns + cell.x;
}

int wrapped(int value, int size) {
    return (value % size + size) % size;
}

} // namespace

bool isInside(const Grid<Tile>& tiles, const Cell& cell) {
    return cell.x >= 0 && cell.y >= 0 && cell.x < tiles.columns && cell.y < tiles.rows;
}

std::vector<Cell> cellsAlong(const Cell& from, const Cell& to) {
    const int steps = std::max(std::abs(to.x - from.x), std::abs(to.y - from.y));
    std::vector<Cell> cells{from};
    for (int step = 1; step <= steps; ++step) {
        const auto point = Vec2(from) + Vec2(to - from) * (static_cast<double>(step) / steps);
        cells.emplace_back(std::lround(point.x), std::lround(point.y));
    }
    return cells;
}

std::vector<Cell> cellsWithin(const Grid<Tile>& tiles, const Cell& from, const Cell& to) {
    std::vector<Cell> cells;
    for (int y = std::max(std::min(from.y, to.y), 0); y <= std::min(std::max(from.y, to.y), tiles.rows - 1);
         ++y)
        for (int x = std::max(std::min(from.x, to.x), 0);
             x <= std::min(std::max(from.x, to.x), tiles.columns - 1); ++x)
            cells.emplace_back(x, y);
    return cells;
}

std::vector<Cell> cellsJoinedTo(const Grid<Tile>& tiles, const Cell& start) {
    if (!isInside(tiles, start))
        return {};
    std::vector<bool> isFound(tiles.cells.size());
    std::vector<Cell> cells{start};
    isFound[indexOf(tiles, start)] = true;
    for (std::size_t next = 0; next < cells.size(); ++next) {
        for (const auto step : {Cell(1, 0), Cell(-1, 0), Cell(0, 1), Cell(0, -1)}) {
            const auto cell = cells[next] + step;
            if (!isInside(tiles, cell) || isFound[indexOf(tiles, cell)] ||
                tiles.at(cell.x, cell.y) != tiles.at(start.x, start.y))
                continue;
            isFound[indexOf(tiles, cell)] = true;
            cells.push_back(cell);
        }
    }
    return cells;
}

Edit paintEdit(const Terrain& terrain, std::size_t layer, std::span<const Cell> cells,
               const Grid<Tile>& brush, const Cell& anchor) {
    const auto& tiles = terrain.layers[layer].tiles;
    std::vector<bool> isPainted(tiles.cells.size());
    Edit edit;
    for (const auto& cell : cells) {
        if (!isInside(tiles, cell) || isPainted[indexOf(tiles, cell)])
            continue;
        isPainted[indexOf(tiles, cell)] = true;
        const auto& tile =
            brush.at(wrapped(cell.x - anchor.x, brush.columns), wrapped(cell.y - anchor.y, brush.rows));
        if (tile != tiles.at(cell.x, cell.y))
            edit.tiles.push_back({layer, cell.x, cell.y, tile});
    }
    return edit;
}

Grid<Tile> flipped(Grid<Tile> brush, int axis) {
    const auto former = brush;
    for (const auto& cell : cellsWithin(former, {}, {former.columns, former.rows})) {
        auto tile = axis == 0 ? former.at(former.columns - 1 - cell.x, cell.y)
                              : former.at(cell.x, former.rows - 1 - cell.y);
        auto& isFlipped = axis == 0 ? tile.flipX : tile.flipY;
        isFlipped = !isFlipped && tile.index >= 0;
        brush.cells[indexOf(brush, cell)] = tile;
    }
    return brush;
}

} // namespace diorama
