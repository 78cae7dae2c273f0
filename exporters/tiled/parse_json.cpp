#include "exporters/tiled/json_cursor.h"

#include "core/base/text_file.h"

#include <algorithm>

namespace diorama::tiled {
namespace {

using Owner = OtherKey::Owner;

/// Far more than Tiled has, and few enough to search for each member.
constexpr std::size_t mostOtherKeys = 100;

class JsonParser {
public:
    explicit JsonParser(Map& map) : map_(map), cursor_(map.file, *map.text, byteOrderMarkLength(*map.text)) {}

    void parse(Content content) {
        switch (content) {
        case Content::Map: readMap(); break;
        case Content::Tileset: readTileset(); break;
        case Content::Template: readTemplate(); break;
        }
        cursor_.expectEnd();
    }

private:
    template <class Target>
    void readMember(Target& target, Owner owner, std::string_view key, Span keySpan) {
        if (cursor_.atContainer())
            cursor_.skip();
        else if (assign(target, cursor_.scalar(key)))
            return;
        const auto same = [&](const OtherKey& other) { return other.owner == owner && other.name == key; };
        if (map_.otherKeys.size() < mostOtherKeys && std::ranges::none_of(map_.otherKeys, same))
            map_.otherKeys.push_back({owner, std::string(key), keySpan});
    }

    void readMap() {
        map_.span = cursor_.object([&](std::string_view key, Span keySpan) {
            if (key == "layers")
                map_.layerList = cursor_.array([&] { readLayer(0); });
            else if (key == "tilesets")
                cursor_.array([&] { readTileset(); });
            else
                readMember(map_, Owner::Map, key, keySpan);
        });
        if (!map_.layerList.file)
            throw ParseError{{map_.file, map_.span.offset, 1}, "this is not a Tiled map: it has no 'layers'"};
    }

    void readTemplate() {
        cursor_.object([&](std::string_view key, Span) {
            if (key == "object")
                readObject(map_.layers.emplace_back().objects.emplace_back());
            else
                cursor_.skip();
        });
    }

    void readLayer(int depth) {
        // A group comes before its layers, which are read first.
        const auto index = map_.layers.size();
        map_.layers.emplace_back();
        Layer layer{.depth = depth};
        layer.span = cursor_.object([&](std::string_view key, Span keySpan) {
            if (key == "type")
                layer.kind = kindOf(cursor_.scalar(key));
            else if (key == "data")
                readCells(layer);
            else if (key == "layers")
                cursor_.array([&] { readLayer(depth + 1); });
            else if (key == "objects")
                layer.objectList = cursor_.array([&] { readObject(layer.objects.emplace_back()); });
            else
                readMember(layer, Owner::Layer, key, keySpan);
        });
        map_.layers[index] = std::move(layer);
    }

    static Layer::Kind kindOf(const Member& type) {
        if (type.text == "tilelayer")
            return Layer::Kind::Tiles;
        if (type.text == "objectgroup")
            return Layer::Kind::Objects;
        if (type.text == "imagelayer")
            return Layer::Kind::Image;
        if (type.text == "group")
            return Layer::Kind::Group;
        throw ParseError{type.span, fmt::format("Tiled has no layer of the type '{}'", type.text)};
    }

    void readCells(Layer& layer) {
        if (cursor_.peek() == '[')
            layer.data = cursor_.array([&] { layer.gids.push_back(countOf(cursor_.scalar("data"))); });
        else
            layer.data = cursor_.scalar("data").span;
    }

    void readObject(Object& object) {
        object.span = cursor_.object([&](std::string_view key, Span keySpan) {
            if (key == "properties")
                object.propertyList = readProperties(object.properties);
            else if (key == "width" || key == "height" || key == "rotation" || key == "visible")
                cursor_.skip();
            else
                readMember(object, Owner::Object, key, keySpan);
        });
    }

    Span readProperties(std::vector<Property>& properties) {
        return cursor_.array([&] {
            properties.reserve(2);
            auto& property = properties.emplace_back();
            property.span = cursor_.object([&](std::string_view key, Span) {
                if (cursor_.atContainer())
                    cursor_.skip();
                else
                    assign(property, cursor_.scalar(key));
            });
        });
    }

    void readTileset() {
        auto& tileset = map_.tilesets.emplace_back();
        tileset.span = cursor_.object([&](std::string_view key, Span keySpan) {
            if (key == "tiles")
                tileset.tileList = cursor_.array([&] { readTile(tileset.tiles.emplace_back()); });
            else
                readMember(tileset, Owner::Tileset, key, keySpan);
        });
    }

    void readTile(TileInfo& tile) {
        tile.span = cursor_.object([&](std::string_view key, Span keySpan) {
            if (key == "properties")
                tile.propertyList = readProperties(tile.properties);
            else
                readMember(tile, Owner::Tile, key, keySpan);
        });
    }

    Map& map_;
    JsonCursor cursor_;
};

} // namespace

void parseJson(Map& map, Content content) {
    JsonParser(map).parse(content);
}

} // namespace diorama::tiled
