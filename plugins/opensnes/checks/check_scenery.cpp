#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/base/words.h"
#include "plugins/opensnes/checks/checks.h"
#include "plugins/opensnes/files/read.h"
#include "plugins/opensnes/files/roles.h"
#include "plugins/opensnes/runtime/numbers.h"

#include <algorithm>

namespace diorama::opensnes {
namespace {

constexpr std::uint16_t highestPalette = 7;
constexpr std::uint16_t lastSlopeAttribute = 0x2F;

struct Offenders {
    std::size_t first = 0;
    /// "column 3, row 4 (and 2 more cells)".
    std::string place;
};

/// A layer can hold thousands of one mistake, which get one message.
template <class Cells, class Test>
std::optional<Offenders> offenders(const Cells& cells, std::size_t columns, Test isWrong) {
    const auto count = std::ranges::count_if(cells, isWrong);
    if (count == 0)
        return std::nullopt;
    const auto first = static_cast<std::size_t>(std::ranges::find_if(cells, isWrong) - cells.begin());
    const auto more = count == 1 ? "" : fmt::format(" (and {})", counted(count - 1, "more cell"));
    return Offenders{first, fmt::format("column {}, row {}{}", first % columns, first / columns, more)};
}

void checkTiledCells(const tiled::Map& map, const tiled::Layer& layer, Diagnostics& diagnostics) {
    const auto count = map.tilesets.front().tileCount.value;
    if (const auto beyond =
            offenders(layer.gids, map.width.value, [&](auto gid) { return (gid & tiled::gidMask) > count; }))
        diagnostics.error(tiled::cellSpan(map, layer, beyond->first),
                          "the layer '{}' has tile {} at {}, beyond the tileset, which has {}{}",
                          layer.name.value, (layer.gids[beyond->first] & tiled::gidMask) - 1, beyond->place,
                          counted(count, "tile"),
                          map.tilesets.size() > 1 ? "; only the first tileset is exported" : "");
    if (const auto turned = offenders(layer.gids, map.width.value,
                                      [](auto gid) { return (gid & tiled::flippedDiagonally) != 0; }))
        diagnostics.warning(tiled::cellSpan(map, layer, turned->first),
                            "the layer '{}' has a rotated tile at {}; the console can only flip tiles",
                            layer.name.value, turned->place);
}

void checkTileSpelling(const tiled::TileInfo& tile, const tiled::Property& property,
                       Diagnostics& diagnostics) {
    for (const std::string_view wanted : {"attribute", "palette", "priority"})
        if (isMisspelling(property.name, wanted) && !tiled::findProperty(tile.properties, wanted))
            diagnostics.error(property.span,
                              "tile {} has a property '{}', which is not exported; rename it '{}'", tile.id,
                              property.name, wanted);
}

void checkTileNumber(const tiled::TileInfo& tile, const tiled::Property& property, Diagnostics& diagnostics) {
    const auto& [text, span] = property.text;
    if (property.name != "attribute" && property.name != "palette" && property.name != "priority")
        return;
    const auto value = tileProperty(tile, property.name);
    const auto digits = toLower(trim(text));
    if (property.type.empty() && !digits.empty() &&
        parseInteger(digits.starts_with("0x") ? digits : "0x" + digits) != value)
        diagnostics.warning(span,
                            "tile {} has the {} '{}', which is exported as {:X}; write up to four hex digits",
                            tile.id, property.name, text, value);
    else if ((property.type == "int" || property.type == "float") && parseReal(text) != value)
        diagnostics.warning(
            span, "tile {} has the {} {}, which is exported as {}; write a whole number from 0 to {}",
            tile.id, property.name, text, value, UINT16_MAX);
    else if (property.name == "palette" && value > highestPalette)
        diagnostics.warning(span,
                            "tile {} has the palette {:X}; above {}, it sets the priority and flip bits",
                            tile.id, value, highestPalette);
}

void checkTileset(const Reading& reading, Diagnostics& diagnostics) {
    const auto& tileset = reading.map->tilesets.front();
    if (tileset.tileWidth.value != tileSize || tileset.tileHeight.value != tileSize)
        diagnostics.error(tileset.tileWidth.span,
                          "the tileset's tiles are {} by {} pixels; they must be 8 by 8",
                          tileset.tileWidth.value, tileset.tileHeight.value);
    if (tileset.firstGid != 1)
        diagnostics.error(tileset.source.span.file ? tileset.source.span : tileset.span,
                          "the tileset's 'firstgid' is {}, and its tiles are exported as if it were 1",
                          tileset.firstGid);
    for (const auto& tile : tileset.tiles)
        for (const auto& property : tile.properties) {
            checkTileSpelling(tile, property, diagnostics);
            checkTileNumber(tile, property, diagnostics);
        }
}

Span convertedCell(const Reading& reading, const LayerTable& layer, std::size_t cell) {
    return {*std::ranges::find(reading.cellFiles, layer.name, stemOf),
            static_cast<std::uint32_t>(snes::tileMapHeaderBytes + 2 * cell), 2};
}

void checkConvertedCells(const Reading& reading, Diagnostics& diagnostics) {
    const auto& layer = reading.scenery.layers[reading.scenery.solidLayer];
    const auto count = reading.scenery.attributes.size();
    if (const auto beyond = offenders(layer.map.cells, layer.map.columns,
                                      [&](std::size_t cell) { return (cell & cellTile) >= count; }))
        diagnostics.error(convertedCell(reading, layer, beyond->first),
                          "the layer '{}' has tile {} at {}, beyond the tileset, which has {}", layer.name,
                          layer.map.cells[beyond->first] & cellTile, beyond->place, counted(count, "tile"));
}

void checkSlopes(const Reading& reading, Diagnostics& diagnostics) {
    const auto& scenery = reading.scenery;
    const auto& layer = scenery.layers[scenery.solidLayer];
    const auto found = offenders(layer.map.cells, layer.map.columns, [&](std::uint16_t cell) {
        const auto attribute = scenery.attributeOf(cell);
        return attribute >= tileFirstSlope + slopeDepths.size() && attribute <= lastSlopeAttribute;
    });
    if (!found)
        return;
    const auto isSource = [&](const tiled::Layer& source) {
        return !source.gids.empty() && source.name.value == layer.name;
    };
    const auto cell = layer.map.cells[found->first];
    diagnostics.warning(
        reading.map ? tiled::cellSpan(*reading.map, *std::ranges::find_if(reading.map->layers, isSource),
                                      found->first)
                    : convertedCell(reading, layer, found->first),
        "tile {} at {} has the attribute {:X}, which objCollidMapWithSlopes takes for a slope; "
        "the slopes are 20 to 25",
        cell & cellTile, found->place, scenery.attributeOf(cell));
}

} // namespace

void checkWrittenTiles(const Level& level, Diagnostics& diagnostics) {
    const auto& map = readingOf(level).map;
    if (!map || map->tilesets.empty())
        return;
    for (const auto& tile : map->tilesets.front().tiles)
        for (const auto& property : tile.properties)
            checkTileNumber(tile, property, diagnostics);
    const auto wraps = [](std::uint32_t gid) { return (gid & tiled::gidMask) > mostTiles; };
    for (const auto& layer : map->layers)
        if (const auto wrapped = offenders(layer.gids, map->width.value, wraps))
            diagnostics.warning(tiled::cellSpan(*map, layer, wrapped->first),
                                "the layer '{}' has tile {} at {}, which is exported as tile {}",
                                layer.name.value, (layer.gids[wrapped->first] & tiled::gidMask) - 1,
                                wrapped->place, cellOf(layer.gids[wrapped->first]) & cellTile);
}

void checkScenery(const Level& level, Diagnostics& diagnostics) {
    const auto& reading = readingOf(level);
    const auto& map = reading.map;
    const bool hasTileset = map && !map->tilesets.empty() && map->tilesets.front().loaded;
    if (hasTileset) {
        checkTileset(reading, diagnostics);
        for (const auto& layer : map->layers)
            checkTiledCells(*map, layer, diagnostics);
    }
    if (!reading.sheet.problem.empty())
        diagnostics.warning(hasTileset ? map->tilesets.front().image.span : Span(),
                            "the tiles are drawn without their picture '{}': {}",
                            reading.scenery.picture.file.displayPath(), reading.sheet.problem);
    if (reading.scenery.layers.empty())
        return;
    if (reading.attributeFile)
        checkConvertedCells(reading, diagnostics);
    checkSlopes(reading, diagnostics);
}

} // namespace diorama::opensnes
