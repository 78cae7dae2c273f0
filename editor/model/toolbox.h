// What the next click in the viewport puts into the level.
#pragma once

#include "core/geometry/tile_grid.h"

namespace diorama::editor {

enum class Pattern : std::uint8_t { Single, Row, Circle, Grid, Path };

struct Stamp {
    static constexpr int most = 64;

    Pattern pattern = Pattern::Single;
    /// For a grid, across.
    int count = 5;
    int rows = 3;
};

struct Brush {
    /// Into `Terrain::layers`.
    std::size_t layer = 0;
    /// Repeats over what is painted. One empty tile erases.
    Grid<Tile> tiles{1, 1, 1, {Tile{0}}};
};

struct Toolbox {
    Stamp stamp;
    Brush brush;
};

} // namespace diorama::editor
