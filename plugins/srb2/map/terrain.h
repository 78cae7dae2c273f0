#pragma once

#include "core/geometry/tile_grid.h"
#include "plugins/srb2/art/art.h"
#include "plugins/srb2/map/map.h"

namespace diorama::srb2 {

/// Throws `OverLimit`.
std::shared_ptr<const Terrain> buildTerrain(const Map& map, const Art& art);

} // namespace diorama::srb2
