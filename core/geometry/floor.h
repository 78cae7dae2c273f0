#pragma once

#include "core/geometry/tile_grid.h"

#include <optional>

namespace diorama {

/// With y growing downward: the top of the first cell that can be stood on, between `left` and `right`, at or
/// below `from`.
std::optional<double> floorBelow(const CollisionGrid& collision, double left, double right, double from);

} // namespace diorama
