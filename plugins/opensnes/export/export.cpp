#include "plugins/opensnes/export/export.h"

#include "core/base/text.h"
#include "core/level/validate.h"
#include "plugins/opensnes/checks/checks.h"
#include "plugins/opensnes/files/placements.h"
#include "plugins/opensnes/files/read.h"
#include "plugins/opensnes/runtime/numbers.h"

#include <set>

namespace diorama::opensnes {
namespace {

constexpr std::uint32_t mostColumns = UINT16_MAX / tileSize;

void checkMapSize(const tiled::Map& map, Diagnostics& diagnostics) {
    if (map.tileWidth.value != tileSize || map.tileHeight.value != tileSize)
        diagnostics.error(map.tileWidth.span, "the map's tiles are {} by {} pixels; they must be 8 by 8",
                          map.tileWidth.value, map.tileHeight.value);
    if (const auto cells = std::uint64_t{map.width.value} * map.height.value; cells > mostCells)
        diagnostics.error(map.width.span, "the map has {} cells ({} by {}); the most is {}", cells,
                          map.width.value, map.height.value, mostCells);
    else if (map.width.value > mostColumns)
        diagnostics.error(map.width.span, "the map has {} columns; the most is {}", map.width.value,
                          mostColumns);
    if (map.height.value > mostRows)
        diagnostics.error(map.height.span, "the map has {} rows; the most is {}", map.height.value, mostRows);
    if (map.tilesets.empty())
        diagnostics.error({map.file, map.span.offset, 1}, "the map has no tileset; add one in Tiled");
    else if (const auto& count = map.tilesets.front().tileCount; count.value > mostTiles)
        diagnostics.error(count.span, "the tileset has {} tiles; the most is {}", count.value, mostTiles);
}

void checkLayerNames(const tiled::Map& map, Diagnostics& diagnostics) {
    std::set<std::string> taken;
    int objectLayers = 0;
    for (const auto& layer : map.layers) {
        const auto& [name, span] = layer.name;
        const auto place = span.file ? span : Span{map.file, layer.span.offset, 1};
        if (layer.kind == tiled::Layer::Kind::Objects && name == entitiesName && ++objectLayers > 1)
            diagnostics.error(place,
                              "this is a second layer named 'Entities'; move its objects to the first");
        if (layer.kind != tiled::Layer::Kind::Tiles)
            continue;
        if (name == entitiesName)
            diagnostics.error(place, "'Entities' is the name of the object layer; rename this tile layer");
        else if (name.empty() || name.find_first_of(std::string_view("/\\\n\r\0", 5)) != std::string::npos)
            diagnostics.error(place, "the layer name '{}' cannot name a .m16 file; rename the layer", name);
        else if (!taken.insert(toLower(name)).second)
            diagnostics.error(place, "two layers would be written to '{}.m16'; rename one", name);
    }
}

void checkTables(const Level& level, std::size_t objectLimit, Diagnostics& diagnostics) {
    if (const auto& map = readingOf(level).map) {
        checkMapSize(*map, diagnostics);
        checkLayerNames(*map, diagnostics);
    }
    if (level.placements.size() > objectLimit) {
        const auto& first = level.placements[mostObjects];
        diagnostics
            .error(first.span, "the level has {} objects; the most is {}", level.placements.size(),
                   mostObjects)
            .placement = first.id;
    }
    for (const auto& placement : level.placements)
        if (rowOf(placement).x == snes::endOfObjects) {
            auto& error = diagnostics.error(placement.find("x")->span,
                                            "{} is at x = -1, which marks the end of the table; move it",
                                            objectName(level, placement));
            error.placement = placement.id;
            error.field = "x";
        }
}

std::vector<Output> tablesOf(const Level& level) {
    const auto& reading = readingOf(level);
    const auto& scenery = reading.scenery;
    std::vector<Output> outputs;
    for (const auto& layer : scenery.layers)
        outputs.push_back({layer.name + ".m16", snes::writeTileMap(layer.map)});
    const auto add = [&](bool fromMap, FileId converted, const char* extension, std::string bytes) {
        if (fromMap || converted)
            outputs.push_back(
                {converted ? std::string(converted.name()) : level.name + extension, std::move(bytes)});
    };
    const bool hasMap = reading.map.has_value();
    add(hasMap, reading.attributeFile, ".b16", snes::writeWords(scenery.attributes));
    add(hasMap && !scenery.layers.empty(), reading.definitionFile, ".t16",
        snes::writeWords(scenery.definitions));
    std::vector<snes::ObjectRow> rows;
    for (const auto& placement : level.placements)
        rows.push_back(rowOf(placement));
    add(reading.entities != nullptr, reading.objectFile, ".o16", snes::writeObjects(rows));
    return outputs;
}

} // namespace

void checkExportable(const Level& level, Diagnostics& diagnostics) {
    checkTables(level, mostObjects, diagnostics);
}

std::vector<Output> exportTables(const Level& level, Diagnostics& diagnostics) {
    const auto errorsBefore = diagnostics.errorCount();
    checkExportable(level, diagnostics);
    if (diagnostics.errorCount() != errorsBefore)
        return {};
    checkWrittenTiles(level, diagnostics);
    checkWrittenObjects(level, diagnostics);
    const auto& reading = readingOf(level);
    if (reading.overlookedTileNumbers)
        diagnostics.warning(
            {},
            "'{}' is not among the level's files, so {}.t16 numbers the tiles in the picture's "
            "order; name it too if the game is built with it",
            reading.overlookedTileNumbers.displayPath(), level.name);
    if (reading.map && !reading.entities)
        diagnostics.warning({reading.map->file},
                            "the map has no object layer named 'Entities', so no .o16 is written");
    auto outputs = tablesOf(level);
    if (outputs.empty())
        diagnostics.error({}, "there is nothing to export: name a Tiled map");
    return outputs;
}

std::optional<std::vector<Output>> liveTables(const Level& level, Diagnostics& diagnostics) {
    const auto errorsBefore = diagnostics.errorCount();
    for (const auto& problem : readingOf(level).diagnostics.all())
        if (problem.severity == Severity::Error)
            diagnostics.add(problem);
    checkTables(level, poolSize, diagnostics);
    return diagnostics.errorCount() == errorsBefore ? std::optional(tablesOf(level)) : std::nullopt;
}

std::optional<std::string> convertObjects(FileId from, FileId to, const FileReader& files,
                                          Diagnostics& diagnostics) {
    if (from.extension() == ".o16" && to.extension() == ".csv")
        if (const auto rows = snes::readObjects(from, files, diagnostics))
            return snes::writeObjectCsv(*rows);
    if (from.extension() == ".csv" && to.extension() == ".o16")
        if (const auto rows = snes::readObjectCsv(from, files, diagnostics)) {
            if (rows->size() > mostObjects)
                diagnostics.warning({from}, "this has {} objects; a level should have at most {}",
                                    rows->size(), mostObjects);
            return snes::writeObjects(*rows);
        }
    return std::nullopt;
}

} // namespace diorama::opensnes
