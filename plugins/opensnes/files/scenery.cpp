#include "plugins/opensnes/files/scenery.h"

#include "core/base/text.h"
#include "plugins/opensnes/files/roles.h"
#include "plugins/opensnes/runtime/numbers.h"

#include <algorithm>
#include <cstdlib>
#include <numeric>

namespace diorama::opensnes {
namespace {

snes::Words tileNumbers(const Project& project, const FileReader& files, Diagnostics& diagnostics) {
    snes::Words numbers(mostTiles);
    const auto file = firstWithRole(project.files, Role::TileNumbers, files);
    if (!file) {
        std::iota(numbers.begin(), numbers.end(), 0);
        return numbers;
    }
    numbers = snes::readWords(file, files, diagnostics).value_or(snes::Words());
    if (numbers.size() > mostTiles)
        diagnostics.error({file, 2 * mostTiles}, "this has {} bytes, and a tileset's .map has at most {}",
                          2 * numbers.size(), 2 * mostTiles);
    numbers.resize(mostTiles);
    return numbers;
}

void readTileset(Scenery& scenery, const tiled::Tileset& tileset, const snes::Words& numbers) {
    const auto count = std::min<std::size_t>(tileset.tileCount.value, mostTiles);
    scenery.attributes.resize(count);
    for (std::size_t tile = 0; tile < count; ++tile)
        scenery.definitions.push_back(snes::tileDefinition(numbers[tile], 0, false));
    for (const auto& tile : tileset.tiles) {
        if (tile.id >= count)
            continue;
        scenery.attributes[tile.id] = tileProperty(tile, "attribute");
        scenery.definitions[tile.id] = snes::tileDefinition(numbers[tile.id], tileProperty(tile, "palette"),
                                                            tileProperty(tile, "priority") != 0);
    }
}

TilePicture pictureOf(const tiled::Tileset& tileset, const FileReader& files) {
    if (tileset.image.value.empty())
        return {};
    constexpr std::uint32_t widestGap = 1 << 14;
    const auto file = files.find(tileset.image.span.file.folder(), tileset.image.value);
    return {file, files.read(file), static_cast<int>(std::min(tileset.margin, widestGap)),
            static_cast<int>(std::min(tileset.spacing, widestGap)), tileset.transparentColour};
}

/// From the size in a PNG's header.
std::uint64_t tilesIn(const std::string& png) {
    constexpr std::size_t widthOffset = 16;
    if (png.size() < widthOffset + 8)
        return 0;
    std::uint64_t sides[2] = {};
    for (std::size_t at = 0; at < 8; ++at)
        sides[at / 4] = sides[at / 4] << 8 | static_cast<unsigned char>(png[widthOffset + at]);
    return sides[0] / tileSize * (sides[1] / tileSize);
}

/// Converted tables do not name their picture. It is the source of an included `.pic`, with as many tiles.
TilePicture guessPicture(const Project& project, std::size_t tileCount, const FileReader& files) {
    if (const auto named = firstWithRole(project.files, Role::Picture, files))
        return {named, files.read(named)};
    TilePicture guess;
    for (const auto included : includedBy(project.files, files)) {
        const auto file = included.extension() == ".pic" ? siblingOf(included, ".png", files) : FileId();
        const auto bytes = file ? files.read(file) : nullptr;
        if (bytes && tilesIn(*bytes) == tileCount)
            return {file, bytes};
        if (bytes && !guess.file && toLower(file.name()).find("tile") != std::string::npos)
            guess = {file, bytes};
    }
    return guess;
}

std::size_t solidLayerOf(const std::vector<LayerTable>& layers, const Project& project,
                         const FileReader& files) {
    if (layers.size() > 1)
        for (const auto file : withRole(includedBy(project.files, files), Role::Cells, files))
            for (std::size_t index = 0; index < layers.size(); ++index)
                if (equalsIgnoringCase(layers[index].name, stemOf(file)))
                    return index;
    return 0;
}

} // namespace

std::uint16_t cellOf(std::uint32_t gid) {
    if (gid == 0)
        return 0;
    return static_cast<std::uint16_t>(((gid - 1) & cellTile) |
                                      (gid & tiled::flippedHorizontally ? cellFlipX : 0) |
                                      (gid & tiled::flippedVertically ? cellFlipY : 0));
}

bool isScenery(const tiled::Layer& layer) {
    return layer.kind == tiled::Layer::Kind::Tiles && layer.name.value != entitiesName;
}

std::uint16_t leadingNumber(const std::string& text, int base) {
    return static_cast<std::uint16_t>(std::strtoll(text.c_str(), nullptr, base));
}

std::uint16_t tileProperty(const tiled::TileInfo& tile, std::string_view name) {
    const auto* property = tiled::findProperty(tile.properties, name);
    if (!property)
        return 0;
    if (property->type == "bool")
        return property->text.value == "true";
    return leadingNumber(property->text.value,
                         property->type == "int" || property->type == "float" ? 10 : 16);
}

std::uint16_t Scenery::attributeOf(std::uint16_t cell) const {
    const std::size_t tile = cell & cellTile;
    return tile < attributes.size() ? attributes[tile] : 0;
}

Scenery sceneryOfMap(const tiled::Map& map, const Project& project, const FileReader& files,
                     Diagnostics& diagnostics) {
    Scenery scenery{
        .columns = map.width.value, .rows = map.height.value, .backgroundColour = map.backgroundColour};
    for (const auto& layer : map.layers) {
        if (!isScenery(layer))
            continue;
        snes::Words cells(layer.gids.size());
        std::ranges::transform(layer.gids, cells.begin(), cellOf);
        scenery.layers.push_back(
            {layer.name.value, layer.visible, {scenery.columns, scenery.rows, std::move(cells)}});
    }
    scenery.solidLayer = solidLayerOf(scenery.layers, project, files);
    if (!map.tilesets.empty()) {
        readTileset(scenery, map.tilesets.front(), tileNumbers(project, files, diagnostics));
        scenery.picture = pictureOf(map.tilesets.front(), files);
    }
    if (!scenery.picture.bytes) {
        // The picture may have been renamed since Tiled saved the map.
        const auto guess = guessPicture(project, scenery.attributes.size(), files);
        if (guess.bytes && tilesIn(*guess.bytes) == scenery.attributes.size())
            scenery.picture = guess;
    }
    return scenery;
}

Scenery sceneryOfTables(const Project& project, const FileReader& files, Diagnostics& diagnostics) {
    Scenery scenery;
    for (const auto file : withRole(project.files, Role::Cells, files))
        if (auto map = snes::readTileMap(file, files, diagnostics))
            scenery.layers.push_back({stemOf(file), true, std::move(*map)});
    const auto wordsOf = [&](Role role) {
        const auto file = firstWithRole(project.files, role, files);
        auto words =
            (file ? snes::readWords(file, files, diagnostics) : std::nullopt).value_or(snes::Words());
        if (words.size() <= mostTiles)
            return words;
        diagnostics.error({file, 2 * mostTiles}, "this table has {} tiles; the most is {}", words.size(),
                          mostTiles);
        return snes::Words();
    };
    scenery.attributes = wordsOf(Role::Attributes);
    scenery.definitions = wordsOf(Role::Definitions);
    if (scenery.layers.empty())
        return scenery;
    scenery.solidLayer = solidLayerOf(scenery.layers, project, files);
    scenery.columns = scenery.layers[scenery.solidLayer].map.columns;
    scenery.rows = scenery.layers[scenery.solidLayer].map.rows;
    scenery.picture = guessPicture(project, scenery.attributes.size(), files);
    return scenery;
}

} // namespace diorama::opensnes
