// What the readers of the two formats share. Both formats name most values alike, so each reader only finds
// keys and values, and `assign` gives them their meaning.
#pragma once

#include "exporters/tiled/map.h"

namespace diorama::tiled {

/// Thrown while a file is parsed; never leaves `readMap`.
struct ParseError {
    Span span;
    std::string message;
};

inline Span spanBetween(FileId file, std::size_t start, std::size_t end) {
    return {file, static_cast<std::uint32_t>(start), static_cast<std::uint32_t>(end - start)};
}

constexpr bool isBlank(char letter) {
    return letter == ' ' || letter == '\n' || letter == '\r' || letter == '\t';
}

constexpr std::string_view base64Digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// Groups nest no deeper, so that a damaged file cannot use up the stack.
constexpr int deepestNesting = 200;

/// An XML attribute, or a JSON member that is not an array or an object.
struct Member {
    std::string_view key;
    /// With its escapes resolved.
    std::string_view text;
    Span span;
};

/// These return false for a key that means nothing to us.
bool assign(Map& map, const Member& member);
bool assign(Layer& layer, const Member& member);
bool assign(Object& object, const Member& member);
bool assign(Tileset& tileset, const Member& member);
bool assign(TileInfo& tile, const Member& member);
bool assign(Property& property, const Member& member);

std::uint32_t countOf(const Member& member);
std::uint32_t colourOf(const Member& member);

struct Allowances;

enum class Content : std::uint8_t { Map, Tileset, Template };

/// These fill in a map whose `file` and `text` are set. A tileset file gives it one tileset, and a template
/// one layer with one object. Cells that are encoded as text are left for `decodeCells`.
void parseXml(Map& map, Content content, Allowances& allowances);
void parseJson(Map& map, Content content, Allowances& allowances);

/// Turns the layer's data into exactly `count` gids.
void decodeCells(const Map& map, Layer& layer, std::size_t count);

} // namespace diorama::tiled
