// A level's tiles as the console gets them, from a Tiled map or from converted files.
#pragma once

#include "core/document/project.h"
#include "exporters/snes/tables.h"
#include "exporters/tiled/map.h"

namespace diorama::opensnes {

constexpr std::size_t mostTiles = 1024;
constexpr std::uint64_t mostCells = 16384;
constexpr std::uint32_t mostRows = 256;
constexpr std::string_view entitiesName = "Entities";

struct LayerTable {
    std::string name;
    bool visible = true;
    snes::TileMap map;

    bool operator==(const LayerTable&) const = default;
};

struct TilePicture {
    FileId file;
    /// Null if the file is missing.
    Bytes bytes;
    int margin = 0;
    int spacing = 0;
    std::uint32_t transparentColour = 0;

    bool operator==(const TilePicture&) const = default;
};

/// Holds no span, so an edit to the objects leaves it equal.
struct Scenery {
    /// In cells.
    std::uint32_t columns = 0;
    std::uint32_t rows = 0;
    std::vector<LayerTable> layers;
    /// The one that objects collide with: the first that the game includes.
    std::size_t solidLayer = 0;
    snes::Words attributes;
    snes::Words definitions;
    TilePicture picture;
    std::uint32_t backgroundColour = 0;

    /// 0 for a tile beyond the tileset.
    std::uint16_t attributeOf(std::uint16_t cell) const;
    bool operator==(const Scenery&) const = default;
};

Scenery sceneryOfMap(const tiled::Map& map, const Project& project, const FileReader& files,
                     Diagnostics& diagnostics);
Scenery sceneryOfTables(const Project& project, const FileReader& files, Diagnostics& diagnostics);

/// Whether it is one of `Scenery::layers`.
bool isScenery(const tiled::Layer& layer);
std::uint16_t cellOf(std::uint32_t gid);

/// As `strtol` reads it, cut to 16 bits: 0 if the text does not begin with a number.
std::uint16_t leadingNumber(const std::string& text, int base);
/// Text is hex; a property of a number type has that number.
std::uint16_t tileProperty(const tiled::TileInfo& tile, std::string_view name);

} // namespace diorama::opensnes
