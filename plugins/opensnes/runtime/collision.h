// The object module's collision rules, quirks and all.
#pragma once

#include "plugins/opensnes/runtime/tile_map.h"

namespace diorama::opensnes {

void collideWithMap(Record& object, TileMap& map, const Physics& physics);
void collideWithMapAndSlopes(Record& object, TileMap& map, const Physics& physics);
/// For a view from above: no gravity, and the same friction on both axes.
void collideWithMapFromAbove(Record& object, TileMap& map, const Physics& physics);

/// Edges that touch count. The order matters only left of the map or above it.
bool boxesMeet(const Record& first, const Record& second);

} // namespace diorama::opensnes
