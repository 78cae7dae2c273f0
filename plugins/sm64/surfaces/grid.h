#pragma once

#include "plugins/sm64/surfaces/state.h"

namespace diorama::sm64 {

/// The three lists of a cell.
enum Facing : std::uint8_t { Floors, Ceilings, Walls };

constexpr int cellSize = 2 * levelBoundary / cellsPerSide;

} // namespace diorama::sm64
