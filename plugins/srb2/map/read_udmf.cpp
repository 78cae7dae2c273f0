#include "core/base/text.h"
#include "core/base/text_file.h"
#include "plugins/srb2/map/leading_number.h"
#include "plugins/srb2/map/limits.h"
#include "plugins/srb2/map/read_map.h"
#include "plugins/srb2/map/thing_fields.h"
#include "plugins/srb2/map/udmf_ranges.h"
#include "plugins/srb2/map/udmf_text.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

namespace diorama::srb2 {
namespace {

using Text = std::string_view;

constexpr std::size_t mostKeys = 1000, mostTags = 1000, longestName = 255;

constexpr std::array<std::pair<Text, std::uint32_t>, 10> lineFlags = {{
    {"blocking", Line::Blocking},
    {"blockmonsters", Line::BlockMonsters},
    {"twosided", Line::TwoSided},
    {"dontpegtop", Line::UpperUnpegged},
    {"dontpegbottom", Line::LowerUnpegged},
    {"noclimb", Line::NoClimb},
    {"midpeg", Line::PegMiddle},
    {"midsolid", Line::SolidMiddle},
    {"wrapmidtex", Line::WrapMiddle},
    {"bouncy", Line::Bouncy},
}};

std::int32_t wholeUnits(Text value) {
    return static_cast<std::int32_t>(static_cast<std::uint32_t>(leadingInteger(value)) << 16);
}

std::int32_t shortInteger(Text value) {
    return static_cast<std::int16_t>(leadingInteger(value));
}

std::string textureName(Text value) {
    if (value.size() > longestName)
        throw UdmfError{value, fmt::format("a texture's name has at most {} characters", longestName)};
    return value == "-" ? "" : toUpper(value);
}

/// For a key such as "arg3".
std::optional<std::size_t> numbered(Text key, Text stem, std::size_t count) {
    if (key.size() <= stem.size() || !key.starts_with(stem))
        return std::nullopt;
    const auto number = static_cast<std::size_t>(leadingInteger(key.substr(stem.size())));
    return number < count ? std::optional(number) : std::nullopt;
}

void readTags(std::vector<std::int32_t>& tags, Text key, Text value) {
    for (std::size_t at = 0; (key == "id" || key == "moreids") && at < value.size();) {
        const auto part = value.substr(at, value.find(' ', at) - at);
        if (const auto tag = shortInteger(trim(part)); tag != 0)
            tags.insert(key == "id" ? tags.begin() : tags.end(), tag);
        if (tags.size() > mostTags)
            throw UdmfError{key, fmt::format("a linedef or a sector has at most {} tags", mostTags)};
        at += part.size() + 1;
    }
}

void set(MapVertex& vertex, Text key, Text value) {
    if (key == "x" || key == "y")
        (key == "x" ? vertex.x : vertex.y) = leadingFixed(value);
    else if (key == "zfloor" || key == "zceiling")
        (key == "zfloor" ? vertex.zFloor : vertex.zCeiling) = leadingFixed(value);
}

void set(Line& line, Text key, Text value) {
    if (key == "v1" || key == "v2")
        (key == "v1" ? line.from : line.to) = leadingInteger(value);
    else if (key == "sidefront" || key == "sideback")
        (key == "sidefront" ? line.frontSide : line.backSide) = leadingInteger(value);
    else if (key == "special")
        line.special = shortInteger(value);
    else if (const auto argument = numbered(key, "arg", line.args.size()))
        line.args[*argument] = leadingInteger(value);
    else if (const auto text = numbered(key, "stringarg", line.stringArgs.size()))
        line.stringArgs[*text] = value;
    else if (value != "true")
        readTags(line.tags, key, value);
    else
        for (const auto& [name, bit] : lineFlags)
            line.flags |= key == name ? bit : 0;
}

void set(Side& side, Text key, Text value) {
    if (key == "sector") {
        side.sector = leadingInteger(value);
    } else if (key == "offsetx" || key == "offsety") {
        (key == "offsetx" ? side.offsetX : side.offsetY) = wholeUnits(value);
    } else if (key == "texturetop" || key == "texturebottom" || key == "texturemiddle") {
        (key == "texturetop"      ? side.upper
         : key == "texturebottom" ? side.lower
                                  : side.middle) = textureName(value);
    } else if (key.starts_with("offsetx_") || key.starts_with("offsety_")) {
        const auto part = key.ends_with("_top") ? 0 : key.ends_with("_mid") ? 1 : 2;
        side.partOffsets[part][key.starts_with("offsetx") ? 0 : 1] = leadingFixed(value);
    }
}

/// `key` is without its "floor" or "ceiling".
void set(Plane& plane, Text key, Text value) {
    if (key == "height") {
        plane.height = wholeUnits(value);
    } else if (key == "nophysics_") {
        plane.hasPhysics = value != "true";
    } else if (key == "texture") {
        plane.texture = textureName(value);
    } else if (key == "xpanning" || key == "ypanning" || key == "rotation") {
        (key == "rotation"   ? plane.degrees
         : key == "xpanning" ? plane.panX
                             : plane.panY) = leadingFixed(value) / 65536.0;
    } else if (key.size() == 7 && key.starts_with("plane_") && key.back() >= 'a' && key.back() <= 'd') {
        if (!plane.equation)
            plane.equation.emplace().fill(std::nan(""));
        (*plane.equation)[key.back() - 'a'] = leadingNumber<double>(value);
    }
}

void set(Sector& sector, Text key, Text value) {
    for (const Text surface : {"floor", "ceiling"})
        if (key.starts_with(surface) || key.ends_with(surface))
            return set(surface == "floor" ? sector.floor : sector.ceiling,
                       key.substr(key.starts_with(surface) ? surface.size() : 0, key.size() - surface.size()),
                       value);
    if (key == "lightlevel")
        sector.light = shortInteger(value);
    else if (key == "gravity" || key == "friction")
        (key == "gravity" ? sector.gravity : sector.friction) = leadingFixed(value);
    else if (key == "gravityflip")
        sector.flipsGravity = sector.flipsGravity || value == "true";
    else if (key == "damagetype")
        sector.damageType = value;
    else
        readTags(sector.tags, key, value);
}

/// Gives the field that the key belongs to.
std::optional<std::uint32_t> set(Thing& thing, Text key, Text value) {
    static constexpr std::tuple<Text, std::int32_t Thing::*, field::Index> numbers[] = {
        {"x", &Thing::x, field::X},
        {"y", &Thing::y, field::Y},
        {"type", &Thing::type, field::Type},
        {"angle", &Thing::angle, field::Angle},
        {"height", &Thing::z, field::Z},
        {"id", &Thing::tag, field::Tag},
        {"pitch", &Thing::pitch, field::Pitch},
        {"roll", &Thing::roll, field::Roll},
        {"mobjscale", &Thing::scale, field::Scale},
        {"scalex", &Thing::spriteScaleX, field::ScaleX},
        {"scaley", &Thing::spriteScaleY, field::ScaleY}};
    for (const auto& [name, member, index] : numbers)
        if (key == name) {
            thing.*member = index >= field::Scale  ? leadingFixed(value)
                            : index == field::Type ? leadingInteger(value) & 0xFFFF
                                                   : shortInteger(value);
            return index;
        }
    if (key == "scale") {
        thing.spriteScaleX = thing.spriteScaleY = leadingFixed(value);
        return field::ScaleX;
    }
    if (key == "flip" || key == "absolutez") {
        if (value == "true")
            thing.flags |= key == "flip" ? Thing::Flip : Thing::AbsoluteZ;
        return field::Flags;
    }
    if (const auto argument = numbered(key, "arg", thing.args.size())) {
        thing.args[*argument] = leadingInteger(value);
        return field::Arg0 + *argument;
    }
    if (const auto text = numbered(key, "stringarg", thing.stringArgs.size())) {
        thing.stringArgs[*text] = value;
        return field::StringArg0 + *text;
    }
    return std::nullopt;
}

bool isGeometry(Text name) {
    return name == "vertex" || name == "linedef" || name == "sidedef" || name == "sector";
}

class UdmfReader {
public:
    UdmfReader(const Lump& lump, Diagnostics& diagnostics)
        : text_(*lump.bytes), diagnostics_(diagnostics),
          map_{.thingsFile = lump.file, .thingsBytes = lump.bytes} {}

    std::optional<Map> read(const Map* previous) {
        try {
            map_.things.reserve(previous ? previous->things.size() + 1 : 0);
            readTopLevel();
            const bool isSame = previous && previous->thingsFile == map_.thingsFile &&
                                previous->geometryHash == map_.geometryHash;
            map_.geometry = isSame ? previous->geometry : finishGeometry(readGeometry(), diagnostics_);
        } catch (const UdmfError& error) {
            diagnostics_.error(spanOf(error.at), "{}", error.message);
        }
        return map_.geometry ? std::optional(std::move(map_)) : std::nullopt;
    }

private:
    Span spanOf(Text part) const {
        return {map_.thingsFile, static_cast<std::uint32_t>(part.data() - text_.data()),
                static_cast<std::uint32_t>(part.size())};
    }

    void warnOfCapitals(Text word) {
        diagnostics_.warning(spanOf(word), "the game ignores '{}': it reads only '{}'", word, toLower(word));
    }

    /// Geometry is only hashed here, since most edits leave it alone.
    void readTopLevel() {
        UdmfCursor cursor(text_.substr(byteOrderMarkLength(text_)));
        const auto first = cursor.next();
        if (first != "namespace")
            throw UdmfError{first, "a TEXTMAP must begin with: namespace = \"srb2\";"};
        if (const auto space = cursor.next(); space != "\"srb2\"")
            diagnostics_.warning(spanOf(space), "the game expects the namespace \"srb2\"");
        std::map<Text, std::size_t> counts;
        for (auto name = cursor.next(); !name.empty(); name = cursor.next()) {
            if (name == "{" || name == "}")
                throw UdmfError{name, "this brace belongs to no block"};
            if (const auto second = cursor.next(); second != "{") {
                if (name == "thing" || isGeometry(name) || second == "}")
                    throw UdmfError{name, fmt::format("expected '{{' after '{}'", name)};
            } else if (name == "thing") {
                readThing(cursor, name);
            } else if (cursor.skipBlock(name); isGeometry(name)) {
                requireAtMost(++counts[name], mostGeometry, "blocks of this kind", spanOf(name));
                const auto block = geometryBlocks_.emplace_back(cursor.since(name));
                map_.geometryHash = map_.geometryHash * 0x100000001B3 + std::hash<Text>()(block);
            } else if (toLower(name) == "thing" || isGeometry(toLower(name))) {
                warnOfCapitals(name);
            }
        }
    }

    void readThing(UdmfCursor& cursor, Text name) {
        const auto number = static_cast<std::uint32_t>(map_.things.size());
        requireAtMost(number + 1, mostThings, "things", spanOf(name));
        auto& thing = map_.things.emplace_back();
        thing.id = number + 1;
        const auto firstField = std::ssize(map_.writtenFields);
        std::size_t keys = 0;
        for (UdmfAssignment assignment; cursor.nextAssignment(name, assignment);) {
            if (++keys > mostKeys)
                throw UdmfError{name, fmt::format("a thing has at most {} keys", mostKeys)};
            if (const auto index = set(thing, assignment.key, assignment.value()))
                noteField(firstField, *index, assignment);
            else if (Thing unused; set(unused, toLower(assignment.key), ""))
                warnOfCapitals(assignment.key);
        }
        thing.span = spanOf(cursor.since(name));
    }

    /// For the last Thing, whose fields start at `first`. A key that is repeated keeps one entry.
    void noteField(std::ptrdiff_t first, std::uint32_t index, const UdmfAssignment& assignment) {
        const auto& thing = map_.things.back();
        const auto span = spanOf(assignment.written);
        auto& fields = map_.writtenFields;
        const auto same =
            std::ranges::find(fields.begin() + first, fields.end(), index, &WrittenField::field);
        (same == fields.end() ? fields.emplace_back() : *same) = {static_cast<std::uint32_t>(thing.id - 1),
                                                                  index, span.offset, span.length};
        if (const auto reason = whyUnfit(assignment)) {
            auto& warning = diagnostics_.warning(span, "Thing {}'s {}", thing.id - 1, *reason);
            warning.placement = thing.id;
            warning.field = thingFields()[index].name;
        }
    }

    Geometry readGeometry() const {
        Geometry geometry;
        for (const auto block : geometryBlocks_) {
            UdmfCursor cursor(block);
            const auto name = cursor.next();
            cursor.next();
            const auto fill = [&](auto& item) {
                for (UdmfAssignment assignment; cursor.nextAssignment(name, assignment);)
                    set(item, assignment.key, assignment.value());
            };
            if (name == "vertex")
                fill(geometry.vertices.emplace_back());
            else if (name == "sidedef")
                fill(geometry.sides.emplace_back(Side{.sector = none}));
            else if (name == "linedef")
                fill(geometry.lines.emplace_back(
                    Line{.from = none, .to = none, .frontSide = none, .span = spanOf(block)}));
            else
                fill(geometry.sectors.emplace_back(Sector{.span = spanOf(block)}));
        }
        for (auto& sector : geometry.sectors)
            for (auto* plane : {&sector.floor, &sector.ceiling})
                if (plane->equation &&
                    !std::ranges::all_of(*plane->equation, [](double term) { return std::isfinite(term); }))
                    plane->equation.reset();
        return geometry;
    }

    Text text_;
    Diagnostics& diagnostics_;
    Map map_;
    std::vector<Text> geometryBlocks_;
};

} // namespace

std::optional<Map> readUdmf(const Lump& textMap, const Map* previous, Diagnostics& diagnostics) {
    if (textMap.bytes->starts_with("\xFF\xFE") || textMap.bytes->starts_with("\xFE\xFF")) {
        diagnostics.error({textMap.file}, "this file is UTF-16; save it as UTF-8");
        return std::nullopt;
    }
    return UdmfReader(textMap, diagnostics).read(previous);
}

} // namespace diorama::srb2
