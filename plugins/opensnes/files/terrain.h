#pragma once

#include "core/geometry/tile_grid.h"
#include "plugins/opensnes/files/scenery.h"

namespace diorama::opensnes {

/// The tileset's picture, with the colours that the console leaves out made transparent.
struct Tilesheet {
    TileAtlas atlas;
    /// The first colour of an indexed picture, which the console shows behind everything; otherwise 0.
    std::uint32_t backdrop = 0;
    /// Why there is no image, if a picture was named.
    std::string problem;
};

Tilesheet tilesheetOf(const TilePicture& picture);
Terrain terrainOf(const Scenery& scenery, const Tilesheet& sheet);

/// The tile attribute that each number in the collision grid stands for: the engine's own, then the level's.
snes::Words surfaceAttributes(const Scenery& scenery);

} // namespace diorama::opensnes
