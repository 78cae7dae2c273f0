#pragma once

#include "core/geometry/tile_grid.h"
#include "plugins/sm64/files/collision.h"

namespace diorama::sm64 {

/// Collision coloured by surface type, water, and the scenery as it is.
std::shared_ptr<const Terrain> terrainOf(const Collision& collision, std::vector<SharedMesh> scenery);

} // namespace diorama::sm64
