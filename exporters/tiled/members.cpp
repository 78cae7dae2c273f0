#include "exporters/tiled/parse.h"

#include "core/base/numbers.h"

#include <charconv>
#include <cmath>

namespace diorama::tiled {
namespace {

[[noreturn]] void refuse(const Member& member, std::string_view wanted) {
    throw ParseError{member.span,
                     fmt::format("'{}' must be {}, not '{}'", member.key, wanted, member.text.substr(0, 40))};
}

double realOf(const Member& member) {
    const auto number = parseReal(member.text);
    if (!number)
        refuse(member, "a number");
    return *number;
}

void convert(std::string& to, const Member& member) {
    to = member.text;
}

void convert(std::uint32_t& to, const Member& member) {
    to = countOf(member);
}

void convert(double& to, const Member& member) {
    to = realOf(member);
}

void convert(bool& to, const Member& member) {
    to = member.text != "0" && member.text != "false";
}

template <class Type>
void convert(Located<Type>& to, const Member& member) {
    convert(to.value, member);
    to.span = member.span;
}

template <class Type>
bool take(const Member& member, std::string_view key, Type& to) {
    if (member.key != key)
        return false;
    convert(to, member);
    return true;
}

bool takeColour(const Member& member, std::string_view key, std::uint32_t& to) {
    if (member.key != key)
        return false;
    to = colourOf(member);
    return true;
}

} // namespace

std::uint32_t countOf(const Member& member) {
    std::uint32_t count = 0;
    const auto* end = member.text.data() + member.text.size();
    if (const auto result = std::from_chars(member.text.data(), end, count);
        result.ec == std::errc() && result.ptr == end)
        return count;
    // Scripts that rewrite JSON may spell 8 as 8.0.
    const auto number = parseReal(member.text);
    if (!number || *number < 0 || *number > UINT32_MAX || *number != std::trunc(*number))
        refuse(member, "a whole number, 0 or more");
    return static_cast<std::uint32_t>(*number);
}

std::uint32_t colourOf(const Member& member) {
    const auto digits = member.text.substr(member.text.starts_with('#') ? 1 : 0);
    std::uint32_t colour = 0;
    if (std::from_chars(digits.data(), digits.data() + digits.size(), colour, 16).ec != std::errc())
        return 0;
    return digits.size() > 6 ? colour : colour | 0xFF00'0000;
}

bool assign(Map& map, const Member& member) {
    return take(member, "version", map.version) || take(member, "orientation", map.orientation) ||
           take(member, "infinite", map.infinite) || take(member, "width", map.width) ||
           take(member, "height", map.height) || take(member, "tilewidth", map.tileWidth) ||
           take(member, "tileheight", map.tileHeight) || take(member, "nextobjectid", map.nextObjectId) ||
           take(member, "nextlayerid", map.nextLayerId) ||
           takeColour(member, "backgroundcolor", map.backgroundColour);
}

bool assign(Layer& layer, const Member& member) {
    return take(member, "name", layer.name) || take(member, "id", layer.id) ||
           take(member, "visible", layer.visible) || take(member, "offsetx", layer.offsetX) ||
           take(member, "offsety", layer.offsetY) || take(member, "encoding", layer.encoding) ||
           take(member, "compression", layer.compression);
}

bool assign(Object& object, const Member& member) {
    return take(member, "x", object.x) || take(member, "y", object.y) || take(member, "id", object.id) ||
           take(member, "name", object.name) || take(member, "type", object.type) ||
           take(member, "class", object.type) || take(member, "gid", object.gid) ||
           take(member, "template", object.templatePath);
}

bool assign(Tileset& tileset, const Member& member) {
    return take(member, "firstgid", tileset.firstGid) || take(member, "source", tileset.source) ||
           take(member, "tilewidth", tileset.tileWidth) || take(member, "tileheight", tileset.tileHeight) ||
           take(member, "tilecount", tileset.tileCount) || take(member, "columns", tileset.columns) ||
           take(member, "margin", tileset.margin) || take(member, "spacing", tileset.spacing) ||
           take(member, "image", tileset.image) ||
           takeColour(member, "transparentcolor", tileset.transparentColour);
}

bool assign(TileInfo& tile, const Member& member) {
    return take(member, "id", tile.id);
}

bool assign(Property& property, const Member& member) {
    if (member.key == "type" && member.text == "string")
        return true;
    return take(member, "name", property.name) || take(member, "value", property.text) ||
           take(member, "type", property.type);
}

} // namespace diorama::tiled
