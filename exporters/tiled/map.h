// A Tiled map, from either of its formats. Whatever can be edited or blamed remembers its bytes.
#pragma once

#include "core/base/diagnostics.h"

namespace diorama::tiled {

enum class Format : std::uint8_t { Xml, Json };

/// The span is inside any quotes, and has no file where the value is not written.
template <class Type>
struct Located {
    Type value{};
    Span span;
};

struct Property {
    std::string name;
    /// "int", "bool", "class" and so on. Empty for a string.
    std::string type;
    /// Numbers and truth values as they are spelt. Empty for a class.
    Located<std::string> text;
    Span span;
};

struct Object {
    Located<std::uint32_t> id;
    Located<std::string> name;
    /// Written as `class` by Tiled 1.9.
    Located<std::string> type;
    Located<double> x;
    Located<double> y;
    /// 0 unless it is a tile object.
    std::uint32_t gid = 0;
    /// What the object does not set comes from this file, and has its span there.
    Located<std::string> templatePath;
    std::vector<Property> properties;
    Span span;
    Span propertyList;
};

constexpr std::uint32_t flippedHorizontally = 0x8000'0000;
constexpr std::uint32_t flippedVertically = 0x4000'0000;
constexpr std::uint32_t flippedDiagonally = 0x2000'0000;
constexpr std::uint32_t gidMask = 0x0FFF'FFFF;

struct Layer {
    enum class Kind : std::uint8_t { Tiles, Objects, Image, Group };
    Kind kind = Kind::Tiles;
    Located<std::string> name;
    /// How many groups it is in.
    int depth = 0;
    std::uint32_t id = 0;
    /// These three include what its groups add.
    bool visible = true;
    double offsetX = 0;
    double offsetY = 0;
    Span span;

    /// One for each cell of the map, by rows, with the flip bits.
    std::vector<std::uint32_t> gids;
    Located<std::string> encoding;
    Located<std::string> compression;
    Span data;

    std::vector<Object> objects;
    /// The array that holds them, in JSON.
    Span objectList;
};

struct TileInfo {
    std::uint32_t id = 0;
    std::vector<Property> properties;
    Span span;
    Span propertyList;
};

struct Tileset {
    std::uint32_t firstGid = 1;
    /// The file that holds the rest, for an external tileset.
    Located<std::string> source;
    /// False if that file cannot be read.
    bool loaded = true;
    Located<std::uint32_t> tileWidth;
    Located<std::uint32_t> tileHeight;
    Located<std::uint32_t> tileCount;
    std::uint32_t columns = 0;
    std::uint32_t margin = 0;
    std::uint32_t spacing = 0;
    /// Relative to the file of its span.
    Located<std::string> image;
    /// 0xFFRRGGBB, or 0 for none.
    std::uint32_t transparentColour = 0;
    std::vector<TileInfo> tiles;
    /// The array that holds them, in JSON.
    Span tileList;
    Span span;
};

/// The first use of a JSON key that the reader has no need of.
struct OtherKey {
    enum class Owner : std::uint8_t { Map, Layer, Object, Tileset, Tile };
    Owner owner = Owner::Map;
    std::string name;
    Span span;
};

struct Map {
    FileId file;
    Bytes text;
    Format format = Format::Xml;
    /// False for XML that declares another encoding.
    bool isUtf8 = true;
    Located<std::string> version;
    Located<std::string> orientation;
    Located<bool> infinite;
    Located<std::uint32_t> width;
    Located<std::uint32_t> height;
    Located<std::uint32_t> tileWidth;
    Located<std::uint32_t> tileHeight;
    Located<std::uint32_t> nextObjectId;
    Located<std::uint32_t> nextLayerId;
    /// 0xAARRGGBB, or 0 for none.
    std::uint32_t backgroundColour = 0;
    std::vector<Tileset> tilesets;
    /// In file order, a group before what it holds.
    std::vector<Layer> layers;
    std::vector<OtherKey> otherKeys;
    Span span;
    /// The array of the outermost layers, in JSON.
    Span layerList;
};

/// Tells the format by the contents, and reads the external tilesets and the templates too. One of those that
/// cannot be read is an error, but still gives a map.
std::optional<Map> readMap(FileId file, const FileReader& files, Diagnostics& diagnostics);

/// The last of that name, which is the one that counts.
const Property* findProperty(const std::vector<Property>& properties, std::string_view name);

/// The cell's own number where the layer is a list of them, otherwise the start of the layer's data.
Span cellSpan(const Map& map, const Layer& layer, std::size_t cell);

} // namespace diorama::tiled
