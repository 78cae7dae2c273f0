#include "plugins/opensnes/files/paint.h"

#include "core/base/folders.h"
#include "exporters/tiled/paint.h"
#include "plugins/opensnes/files/read.h"
#include "plugins/opensnes/runtime/numbers.h"

#include <algorithm>
#include <array>

namespace diorama::opensnes {
namespace {

Patch wordPatch(FileId file, std::size_t index, std::uint16_t value) {
    return {{file, static_cast<std::uint32_t>(2 * index), 2}, snes::writeWords(std::array{value})};
}

std::uint32_t gidOf(Tile tile) {
    return tile.index < 0
               ? 0
               : static_cast<std::uint32_t>(tile.index + 1) | (tile.flipX ? tiled::flippedHorizontally : 0) |
                     (tile.flipY ? tiled::flippedVertically : 0);
}

class Painter {
public:
    Painter(const Level& level, const FileReader& files, Diagnostics& diagnostics)
        : reading_(readingOf(level)), scenery_(reading_.scenery), files_(files), diagnostics_(diagnostics) {}

    Patches paint(const Edit& edit) {
        std::map<std::size_t, std::map<std::size_t, std::uint32_t>> gids;
        for (const auto& [layer, column, row, tile] : edit.tiles) {
            if (!hasLayer(layer) || !hasCell(scenery_.layers[layer], column, row) ||
                (tile.index >= 0 && !hasTile(tile.index)))
                return {};
            gids[layer][static_cast<std::size_t>(row) * scenery_.layers[layer].map.columns + column] =
                gidOf(tile);
        }
        const auto choices = surfaceAttributes(scenery_);
        std::map<std::uint32_t, std::uint16_t> attributes;
        for (const auto& [layer, tile, surface] : edit.tileSurfaces) {
            if (!hasLayer(layer) || !hasTile(tile) ||
                !require(surface < choices.size(), "there is no kind of collision {}; they go from 0 to {}",
                         surface, choices.size() - 1))
                return {};
            attributes[tile] = choices[surface];
        }
        std::erase_if(attributes,
                      [&](const auto& entry) { return scenery_.attributes[entry.first] == entry.second; });
        for (auto& [layer, cells] : gids)
            reading_.map ? paintMap(layer, cells) : paintTable(scenery_.layers[layer], cells);
        if (!attributes.empty())
            setAttributes(attributes);
        return std::move(patches_);
    }

private:
    template <class... Args>
    bool require(bool holds, fmt::format_string<Args...> text, Args&&... args) {
        if (!holds)
            diagnostics_.error({reading_.map ? reading_.map->file : reading_.attributeFile}, text,
                               std::forward<Args>(args)...);
        return holds;
    }

    bool hasLayer(std::size_t layer) {
        return require(layer < scenery_.layers.size(), "there is no tile layer {}; the level has {}", layer,
                       scenery_.layers.size());
    }

    bool hasCell(const LayerTable& layer, std::int64_t column, std::int64_t row) {
        return require(column >= 0 && row >= 0 && column < layer.map.columns && row < layer.map.rows,
                       "cannot paint column {}, row {}: the layer '{}' is {} by {} cells", column, row,
                       layer.name, layer.map.columns, layer.map.rows);
    }

    bool hasTile(int tile) {
        return require(tile >= 0 && tile < std::ssize(scenery_.attributes),
                       "there is no tile {}; the tileset has {}", tile, scenery_.attributes.size());
    }

    void add(Patches patches) { std::ranges::move(patches, std::back_inserter(patches_)); }

    void paintMap(std::size_t index, std::map<std::size_t, std::uint32_t>& gids) {
        for (const auto& layer : reading_.map->layers)
            if (isScenery(layer) && index-- == 0) {
                std::erase_if(gids,
                              [&](const auto& entry) { return layer.gids[entry.first] == entry.second; });
                return add(tiled::paintCells(*reading_.map, layer, gids));
            }
    }

    void paintTable(const LayerTable& layer, const std::map<std::size_t, std::uint32_t>& gids) {
        const auto file =
            *std::ranges::find_if(reading_.cellFiles, [&](FileId own) { return stemOf(own) == layer.name; });
        for (const auto& [cell, gid] : gids)
            patches_.push_back(wordPatch(file, snes::tileMapHeaderBytes / 2 + cell, cellOf(gid)));
    }

    void setAttributes(const std::map<std::uint32_t, std::uint16_t>& attributes) {
        if (!reading_.map) {
            for (const auto& [tile, attribute] : attributes)
                patches_.push_back(wordPatch(reading_.attributeFile, tile, attribute));
            return;
        }
        const auto& tileset = reading_.map->tilesets.front();
        std::map<std::uint32_t, std::string> texts;
        for (const auto& [tile, attribute] : attributes)
            texts[tile] = fmt::format("{:X}", attribute);
        for (const auto& tile : tileset.tiles) {
            const auto* old =
                attributes.contains(tile.id) ? tiled::findProperty(tile.properties, "attribute") : nullptr;
            if (old && (old->type == "int" || old->type == "float")) {
                texts[tile.id] = std::to_string(attributes.at(tile.id));
            } else if (old && !old->type.empty()) {
                diagnostics_.error(old->span, "the attribute of tile {} is a {}; make it a string in Tiled",
                                   tile.id, old->type);
                return;
            }
        }
        add(tiled::setTileProperty(*reading_.map, tileset, "attribute", texts, files_));
    }

    const Reading& reading_;
    const Scenery& scenery_;
    const FileReader& files_;
    Diagnostics& diagnostics_;
    Patches patches_;
};

} // namespace

Patches patchTiles(const Level& level, const Edit& edit, const FileReader& files, Diagnostics& diagnostics) {
    return edit.tiles.empty() && edit.tileSurfaces.empty() ? Patches()
                                                           : Painter(level, files, diagnostics).paint(edit);
}

} // namespace diorama::opensnes
