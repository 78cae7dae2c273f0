#include "exporters/tiled/json_cursor.h"

#include "core/base/text_file.h"
#include "exporters/tiled/allowance.h"

#include <algorithm>

namespace diorama::tiled {
namespace {

using Owner = OtherKey::Owner;

/// Far more than Tiled has, and few enough to search for each member.
constexpr std::size_t mostOtherKeys = 100;

class JsonParser {
public:
    JsonParser(Map& map, Allowances& allowances)
        : map_(map), allowances_(allowances), cursor_(map.file, *map.text, byteOrderMarkLength(*map.text)) {}

    void parse(Content content) {
        switch (content) {
        case Content::Map: readMap(); break;
        case Content::Tileset: readTileset(); break;
        case Content::Template: readTemplate(); break;
        }
        cursor_.expectEnd();
    }

private:
    Span here() {
        cursor_.peek();
        return spanBetween(map_.file, cursor_.offset(), cursor_.offset());
    }

    template <class Item>
    Item& add(std::vector<Item>& items, Allowance& allowance) {
        allowance.take(here());
        return items.emplace_back();
    }

    /// With two lists of one name, an edit could not tell which to change.
    static bool isOnly(std::string_view wanted, std::string_view key, Span keySpan, Span earlier) {
        if (key == wanted && earlier.file)
            throw ParseError{keySpan, fmt::format("this is a second '{}'; join it to the first", key)};
        return key == wanted;
    }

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
            if (isOnly("layers", key, keySpan, map_.layerList))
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
        map_.layers.emplace_back();
        cursor_.object([&](std::string_view key, Span) {
            if (key == "object")
                readObject(map_.layers.front().objects);
            else
                cursor_.skip();
        });
    }

    void readLayer(int depth) {
        // A group comes before its layers, which are read first.
        const auto index = map_.layers.size();
        add(map_.layers, allowances_.layers);
        Layer layer{.depth = depth};
        layer.span = cursor_.object([&](std::string_view key, Span keySpan) {
            if (key == "type")
                layer.kind = kindOf(cursor_.scalar(key));
            else if (isOnly("data", key, keySpan, layer.data))
                readCells(layer);
            else if (key == "layers")
                cursor_.array([&] { readLayer(depth + 1); });
            else if (isOnly("objects", key, keySpan, layer.objectList))
                layer.objectList = cursor_.array([&] { readObject(layer.objects); });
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
            layer.data = cursor_.array([&] {
                if (cursor_.peek() == '"')
                    throw ParseError{here(), "a cell must be a number, with no quotes"};
                layer.gids.push_back(countOf(cursor_.scalar("data")));
            });
        else
            layer.data = cursor_.scalar("data").span;
    }

    void readObject(std::vector<Object>& objects) {
        auto& object = allowances_.addObject(objects, here(), map_.text->size());
        object.span = cursor_.object([&](std::string_view key, Span keySpan) {
            if (isOnly("properties", key, keySpan, object.propertyList))
                object.propertyList = readProperties(object.properties);
            else if (key == "width" || key == "height" || key == "rotation" || key == "visible")
                cursor_.skip();
            else
                readMember(object, Owner::Object, key, keySpan);
        });
    }

    Span readProperties(std::vector<Property>& properties) {
        return cursor_.array([&] {
            auto& property = allowances_.addProperty(properties, here());
            property.span = cursor_.object([&](std::string_view key, Span) {
                if (cursor_.atContainer())
                    cursor_.skip();
                else
                    assign(property, cursor_.scalar(key));
            });
        });
    }

    void readTileset() {
        auto& tileset = add(map_.tilesets, allowances_.tilesets);
        tileset.span = cursor_.object([&](std::string_view key, Span keySpan) {
            if (isOnly("tiles", key, keySpan, tileset.tileList))
                tileset.tileList = cursor_.array([&] { readTile(add(tileset.tiles, allowances_.tiles)); });
            else
                readMember(tileset, Owner::Tileset, key, keySpan);
        });
    }

    void readTile(TileInfo& tile) {
        tile.span = cursor_.object([&](std::string_view key, Span keySpan) {
            if (isOnly("properties", key, keySpan, tile.propertyList))
                tile.propertyList = readProperties(tile.properties);
            else
                readMember(tile, Owner::Tile, key, keySpan);
        });
    }

    Map& map_;
    Allowances& allowances_;
    JsonCursor cursor_;
};

} // namespace

void parseJson(Map& map, Content content, Allowances& allowances) {
    JsonParser(map, allowances).parse(content);
}

} // namespace diorama::tiled
