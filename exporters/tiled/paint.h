// Changes to a tile layer's cells and to a tileset's tiles, as the smallest patches that the encoding allows.
#pragma once

#include "core/document/patch.h"
#include "exporters/tiled/map.h"

#include <map>

namespace diorama::tiled {

/// `gids` are by cell, with their flip bits. A layer in base64 is written anew, compressed as it was.
Patches paintCells(const Map& map, const Layer& layer, const std::map<std::size_t, std::uint32_t>& gids);

/// Sets a property of some tiles, by id, in whichever file holds the tileset. One that exists keeps its type,
/// which its text must fit; a new one is a string.
Patches setTileProperty(const Map& map, const Tileset& tileset, const std::string& name,
                        const std::map<std::uint32_t, std::string>& texts, const FileReader& files);

} // namespace diorama::tiled
