#include "exporters/tiled/map.h"

#include "core/base/text_file.h"
#include "exporters/tiled/allowance.h"

#include <algorithm>
#include <map>

namespace diorama::tiled {
namespace {

/// Over all layers. A few compressed bytes could otherwise ask for gigabytes.
constexpr std::uint64_t mostCells = 1 << 24;

void checkHeader(const Map& map) {
    if (map.infinite.value)
        throw ParseError{
            map.infinite.span,
            "this map is infinite; in Tiled's Map Properties, clear 'Infinite' and save it again"};
    if (map.orientation.span.file && map.orientation.value != "orthogonal")
        throw ParseError{
            map.orientation.span,
            fmt::format("this map is {}; only orthogonal maps can be opened", map.orientation.value)};
    for (const auto& [name, size] :
         {std::pair{"width", map.width}, std::pair{"height", map.height},
          std::pair{"tilewidth", map.tileWidth}, std::pair{"tileheight", map.tileHeight}})
        if (size.value == 0)
            throw ParseError{size.span.file ? size.span : Span{map.file, map.span.offset, 1},
                             fmt::format("the map needs a '{}' of 1 or more", name)};
}

void decodeLayers(Map& map) {
    const auto count = std::uint64_t{map.width.value} * map.height.value;
    const auto tileLayers = std::ranges::count(map.layers, Layer::Kind::Tiles, &Layer::kind);
    if (count > mostCells / std::max<std::uint64_t>(tileLayers, 1))
        throw ParseError{
            map.width.span,
            fmt::format(
                "a map of {} by {} cells is too large to open; the limit is {} in all layers together",
                map.width.value, map.height.value, mostCells)};
    std::vector<const Layer*> groups;
    for (auto& layer : map.layers) {
        groups.resize(static_cast<std::size_t>(layer.depth));
        if (!groups.empty()) {
            layer.visible = layer.visible && groups.back()->visible;
            layer.offsetX += groups.back()->offsetX;
            layer.offsetY += groups.back()->offsetY;
        }
        groups.push_back(&layer);
        if (layer.kind == Layer::Kind::Tiles)
            decodeCells(map, layer, count);
    }
}

void parseText(Map& map, Content content, Allowances& allowances) {
    allowances.text.take({map.file}, map.text->size());
    const auto first = map.text->find_first_not_of(" \t\r\n", byteOrderMarkLength(*map.text));
    if (first == std::string::npos)
        throw ParseError{{map.file}, "this file is empty"};
    const char opening = (*map.text)[first];
    if (opening != '<' && opening != '{')
        throw ParseError{spanBetween(map.file, first, first + 1),
                         "this is not a Tiled file: it is neither XML nor JSON"};
    map.format = opening == '<' ? Format::Xml : Format::Json;
    (map.format == Format::Xml ? parseXml : parseJson)(map, content, allowances);
    if (content == Content::Map) {
        checkHeader(map);
        decodeLayers(map);
    } else if (content == Content::Tileset && !map.tilesets.front().tileCount.span.file) {
        throw ParseError{{map.file}, "this is not a Tiled tileset: it has no 'tilecount'"};
    } else if (content == Content::Template && map.layers.front().objects.empty()) {
        throw ParseError{{map.file}, "this is not a Tiled template: it has no object"};
    }
}

class MapReader {
public:
    MapReader(FileId file, const FileReader& files, const Allowances& allowances, Diagnostics& diagnostics)
        : file_(file), files_(files), diagnostics_(diagnostics), allowances_(allowances) {}

    std::optional<Map> read() {
        try {
            auto map = parseFile(file_, Content::Map);
            if (!map)
                return std::nullopt;
            for (auto& tileset : map->tilesets)
                if (tileset.source.span.file)
                    loadTileset(tileset);
            applyTemplates(*map);
            return map;
        } catch (const ParseError& error) {
            diagnostics_.error(error.span, "{}", error.message);
            return std::nullopt;
        }
    }

private:
    std::optional<Map> parseFile(FileId file, Content content) {
        Map map{.file = file, .text = readTextFile(file, files_, diagnostics_)};
        if (!map.text)
            return std::nullopt;
        try {
            parseText(map, content, allowances_);
        } catch (const ParseError& error) {
            if (allowances_.isOverdrawn())
                throw;
            diagnostics_.error(error.span, "{}", error.message);
            return std::nullopt;
        }
        return map;
    }

    std::optional<Map> parseLinked(const Located<std::string>& path, Content content) {
        const auto* what = content == Content::Tileset ? "tileset" : "template";
        const auto file = files_.find(file_.folder(), path.value);
        if (file == file_) {
            diagnostics_.error(path.span, "a map cannot be its own {}", what);
            return std::nullopt;
        }
        if (files_.read(file))
            return parseFile(file, content);
        Diagnostics reason;
        reportUnreadable(file, path.span, reason);
        diagnostics_.error(path.span, "the {} is missing: {}", what, reason.all().front().message);
        return std::nullopt;
    }

    void loadTileset(Tileset& tileset) {
        auto external = parseLinked(tileset.source, Content::Tileset);
        tileset.loaded = external.has_value();
        if (!external)
            return;
        auto& contents = external->tilesets.front();
        contents.firstGid = tileset.firstGid;
        contents.source = tileset.source;
        tileset = std::move(contents);
    }

    void inherit(Object& object, const Object& base) {
        const auto place = object.templatePath.span;
        allowances_.text.take(place, base.name.value.size() + base.type.value.size());
        if (!object.name.span.file)
            object.name = base.name;
        if (object.type.value.empty() && base.type.span.file)
            object.type = base.type;
        if (object.gid == 0)
            object.gid = base.gid;
        for (const auto& property : base.properties) {
            allowances_.text.take(place,
                                  property.name.size() + property.type.size() + property.text.value.size());
            if (!findProperty(object.properties, property.name))
                allowances_.addProperty(object.properties, place) = property;
        }
    }

    void applyTemplates(Map& map) {
        std::map<std::string, std::optional<Map>> templates;
        for (auto& layer : map.layers)
            for (auto& object : layer.objects) {
                if (object.templatePath.value.empty())
                    continue;
                const auto [entry, isNew] = templates.try_emplace(object.templatePath.value);
                if (isNew) {
                    allowances_.templates.take(object.templatePath.span);
                    entry->second = parseLinked(object.templatePath, Content::Template);
                }
                if (entry->second)
                    inherit(object, entry->second->layers.front().objects.front());
            }
    }

    FileId file_;
    const FileReader& files_;
    Diagnostics& diagnostics_;
    Allowances allowances_;
};

} // namespace

std::optional<Map> readMap(FileId file, const FileReader& files, Diagnostics& diagnostics) {
    return readMap(file, files, {}, diagnostics);
}

std::optional<Map> readMap(FileId file, const FileReader& files, const Allowances& allowances,
                           Diagnostics& diagnostics) {
    return MapReader(file, files, allowances, diagnostics).read();
}

const Property* findProperty(const std::vector<Property>& properties, std::string_view name) {
    const auto found = std::find_if(properties.rbegin(), properties.rend(),
                                    [&](const Property& property) { return property.name == name; });
    return found == properties.rend() ? nullptr : &*found;
}

} // namespace diorama::tiled
