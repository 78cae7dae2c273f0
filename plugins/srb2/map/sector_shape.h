#pragma once

#include "core/geometry/vector.h"
#include "plugins/srb2/map/limits.h"

#include <array>
#include <vector>

namespace diorama::srb2 {

/// The region lies on its right.
struct Edge {
    Vec2 from{};
    Vec2 to{};
};

/// Anticlockwise triangles that fill a region. The edges need not form loops: holes and touching loops need
/// no special care, and a gap loses only the strip beside it.
std::vector<std::array<Vec2, 3>> triangulate(const std::vector<Edge>& edges, Effort& effort);

} // namespace diorama::srb2
