// The cells that a painting tool covers, and the edit that paints them.
#pragma once

#include "core/level/edit.h"

#include <span>

namespace diorama {

/// A column and a row.
using Cell = glm::ivec2;

bool isInside(const Grid<Tile>& tiles, const Cell& cell);
/// With no gaps, however fast the pointer moved.
std::vector<Cell> cellsAlong(const Cell& from, const Cell& to);
/// Between opposite corners, as far as the layer reaches.
std::vector<Cell> cellsWithin(const Grid<Tile>& tiles, const Cell& from, const Cell& to);
/// Those of the same tile that touch it by their sides.
std::vector<Cell> cellsJoinedTo(const Grid<Tile>& tiles, const Cell& start);

/// `brush` repeats from `anchor`. Cells that are outside, repeated or right already are left out.
Edit paintEdit(const Terrain& terrain, std::size_t layer, std::span<const Cell> cells,
               const Grid<Tile>& brush, const Cell& anchor);
/// Mirrors the brush as a whole, and each tile in it.
Grid<Tile> flipped(Grid<Tile> brush, int axis);

} // namespace diorama
