// These are warnings: our own export is right all the same, and a game need not be built with tmx2snes.
#include "core/base/text_file.h"
#include "plugins/opensnes/checks/checks.h"
#include "plugins/opensnes/files/read.h"

#include <algorithm>
#include <set>

namespace diorama::opensnes {
namespace {

using Owner = tiled::OtherKey::Owner;

/// Of the keys that our reader passes over.
bool converterKnows(const tiled::OtherKey& key) {
    static const std::map<Owner, std::vector<std::string>> known = {
        {Owner::Map,
         splitList("class compressionlevel editorsettings properties renderorder tiledversion type", ' ')},
        {Owner::Layer,
         splitList("class color draworder height image opacity parallaxx parallaxy properties repeatx "
                   "repeaty tintcolor transparentcolor width x y",
                   ' ')},
        {Owner::Object, splitList("ellipse point polygon polyline text", ' ')},
        {Owner::Tileset,
         splitList("backgroundcolor class editorsettings grid imageheight imagewidth name "
                   "objectalignment properties terrains tiledversion tileoffset tileproperties "
                   "tilepropertytypes type version wangsets",
                   ' ')},
        {Owner::Tile,
         splitList("animation image imageheight imagewidth objectgroup probability terrain type", ' ')},
    };
    return std::ranges::count(known.at(key.owner), key.name) != 0;
}

class ConverterChecker {
public:
    ConverterChecker(const tiled::Map& map, Diagnostics& diagnostics)
        : map_(map), diagnostics_(diagnostics) {}

    void check() {
        if (byteOrderMarkLength(*map_.text) != 0)
            report({map_.file}, "a file that begins with a byte order mark", "save it again with Tiled");
        if (const auto span = map_.version.span; span.file && map_.text->substr(span.offset - 2, 2) == " \"")
            report(span, "a space before the map's version", "save it again with Tiled");
        for (const auto& key : map_.otherKeys)
            if (!converterKnows(key))
                report(key.span, fmt::format("the key '{}'", key.name), "remove it");
        for (const auto& layer : map_.layers)
            checkLayer(layer);
        if (map_.tilesets.empty())
            return;
        if (const auto& tileset = map_.tilesets.front(); tileset.source.span.file)
            report(tileset.source.span, "an external tileset", "embed it");
        else
            for (const auto& tile : tileset.tiles)
                for (const auto* name : {"attribute", "palette", "priority"})
                    checkIsString(tile.properties, name);
    }

private:
    /// Each kind of problem once.
    void report(Span span, const std::string& what, std::string_view remedy) {
        if (reported_.insert(what).second)
            diagnostics_.warning(span, "tmx2snes cannot read {}; {}, or export with Diorama", what, remedy);
    }

    void checkIsString(const std::vector<tiled::Property>& properties, std::string_view name) {
        const auto* property = tiled::findProperty(properties, name);
        if (property && !property->type.empty() && property->type != "file")
            report(property->span, fmt::format("a property '{}' of the type {}", name, property->type),
                   "make it a string");
    }

    void checkLayer(const tiled::Layer& layer) {
        if (layer.encoding.value == "base64")
            report(layer.encoding.span, "base64 layers", "set the map's Tile Layer Format to CSV");
        const bool isEntities = layer.name.value == entitiesName;
        if (layer.depth > 0 && (isEntities || layer.kind == tiled::Layer::Kind::Tiles))
            report(layer.name.span, "a layer inside a group", "move it out");
        for (const auto& object : layer.objects) {
            if (object.templatePath.span.file)
                report(object.templatePath.span, "an object made from a template", "detach it");
            else if (isEntities && !object.type.span.file)
                report(object.span, "an object with no 'type'", "give it one");
            if (isEntities)
                for (const auto* name : {"minx", "maxx"})
                    checkIsString(object.properties, name);
        }
    }

    const tiled::Map& map_;
    Diagnostics& diagnostics_;
    std::set<std::string> reported_;
};

} // namespace

void checkForConverter(const Level& level, Diagnostics& diagnostics) {
    if (const auto& map = readingOf(level).map; map && map->format == tiled::Format::Json)
        ConverterChecker(*map, diagnostics).check();
}

} // namespace diorama::opensnes
