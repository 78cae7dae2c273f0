#pragma once

#include "plugins/opensnes/runtime/world.h"

namespace diorama::opensnes {

/// The loaded map, as one call of the game reads it. Cells are numbered by rows, with no test of bounds:
/// right of the map lies the start of the next row.
class TileMap {
public:
    using CellNumber = std::uint32_t;

    /// Fails the call if no map is loaded.
    explicit TileMap(c::Call& call);

    CellNumber columns() const { return map_.width / tileSize; }
    CellNumber numberAt(int x, int y) const { return word(y) / tileSize * columns() + word(x) / tileSize; }
    bool has(CellNumber number) const { return number < map_.cellCount; }
    /// Past the last cell both give 0, and warn once.
    Word cell(CellNumber number);
    Word attribute(CellNumber number);

private:
    c::Call& call_;
    MapState& map_;
};

void loadMap(c::Call& call, c::Address cells, c::Address attributes);

} // namespace diorama::opensnes
