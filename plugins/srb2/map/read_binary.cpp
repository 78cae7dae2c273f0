#include "core/base/text.h"
#include "core/base/words.h"
#include "exporters/wad/little_endian.h"
#include "plugins/srb2/map/limits.h"
#include "plugins/srb2/map/read_map.h"

namespace diorama::srb2 {
namespace {

/// In the order of `binaryLumpNames`.
constexpr std::array<std::size_t, 5> recordSizes = {4, 14, 30, 26, binaryThingSize};
constexpr std::int32_t noSide = 0xFFFF;

struct Record {
    std::string_view bytes;
    Span span;

    std::int32_t number(std::size_t offset) const { return wad::numberAt<std::int16_t>(bytes, offset); }
    std::int32_t word(std::size_t offset) const { return wad::numberAt<std::uint16_t>(bytes, offset); }
    std::int32_t fixed(std::size_t offset) const { return number(offset) * 65536; }
    std::vector<std::int32_t> tags(std::size_t offset) const {
        return number(offset) == 0 ? std::vector<std::int32_t>() : std::vector{number(offset)};
    }
    std::string texture(std::size_t offset) const {
        const auto name = wad::nameAt(bytes, offset);
        return name == "-" ? "" : toUpper(name);
    }
};

template <class Read>
auto readRecords(const std::array<Lump, 5>& lumps, std::size_t which, Read read) {
    const std::string_view bytes = *lumps[which].bytes;
    const auto size = static_cast<std::uint32_t>(recordSizes[which]);
    std::vector<decltype(read(Record()))> items;
    requireAtMost(bytes.size() / size, size == binaryThingSize ? mostThings : mostGeometry,
                  toLower(binaryLumpNames[which]), {lumps[which].file});
    items.reserve(bytes.size() / size);
    for (std::uint32_t at = 0; at + size <= bytes.size(); at += size)
        items.push_back(read(Record{bytes.substr(at, size), {lumps[which].file, at, size}}));
    return items;
}

Geometry readGeometry(const std::array<Lump, 5>& lumps) {
    Geometry geometry;
    geometry.vertices =
        readRecords(lumps, 0, [](const Record& in) { return MapVertex{in.fixed(0), in.fixed(2)}; });
    geometry.lines = readRecords(lumps, 1, [](const Record& in) {
        return Line{.from = in.word(0),
                    .to = in.word(2),
                    .frontSide = in.word(10),
                    .backSide = in.word(12) == noSide ? none : in.word(12),
                    .flags = static_cast<std::uint32_t>(in.word(4)),
                    .special = in.number(6),
                    .tags = in.tags(8),
                    .span = in.span};
    });
    geometry.sides = readRecords(lumps, 2, [](const Record& in) {
        return Side{.sector = in.word(28),
                    .offsetX = in.fixed(0),
                    .offsetY = in.fixed(2),
                    .upper = in.texture(4),
                    .middle = in.texture(20),
                    .lower = in.texture(12)};
    });
    geometry.sectors = readRecords(lumps, 3, [](const Record& in) {
        return Sector{.floor = {in.fixed(0), in.texture(4)},
                      .ceiling = {in.fixed(2), in.texture(12)},
                      .light = in.number(20),
                      .special = in.word(22),
                      .tags = in.tags(24),
                      .span = in.span};
    });
    return geometry;
}

Thing readThing(const Record& in) {
    Thing thing{.id = in.span.offset / binaryThingSize + 1,
                .type = in.word(6) & 0xFFF,
                .x = in.number(0),
                .y = in.number(2),
                .angle = in.number(4),
                .flags = static_cast<std::uint32_t>(in.word(8) & 0xF),
                .parameter = in.word(6) >> 12,
                .options = static_cast<std::uint16_t>(in.word(8)),
                .span = in.span};
    thing.z = usesWholeOptions(thing) ? in.number(8) : in.word(8) >> 4;
    return thing;
}

} // namespace

bool usesWholeOptions(const Thing& thing) {
    return thing.type == 1705 || (thing.type == 750 && thing.parameter != 0);
}

std::optional<Map> readBinary(const std::array<Lump, 5>& lumps, const Map* previous,
                              Diagnostics& diagnostics) {
    Map map{.format = MapFormat::Binary, .thingsFile = lumps[4].file, .thingsBytes = lumps[4].bytes};
    for (std::size_t which = 0; which < lumps.size(); ++which) {
        const auto size = static_cast<std::uint32_t>(lumps[which].bytes->size());
        if (const auto spare = static_cast<std::uint32_t>(size % recordSizes[which]))
            diagnostics.warning({lumps[which].file, size - spare, spare},
                                "this lump ends {} into a record of {}, which the game leaves out",
                                counted(spare, "byte"), recordSizes[which]);
        if (which < map.geometryLumps.size())
            map.geometryLumps[which] = lumps[which].bytes;
    }
    map.geometry = previous && previous->geometryLumps == map.geometryLumps
                       ? previous->geometry
                       : finishGeometry(readGeometry(lumps), diagnostics);
    map.things = readRecords(lumps, 4, readThing);
    return map.geometry ? std::optional(std::move(map)) : std::nullopt;
}

std::shared_ptr<const Geometry> finishGeometry(Geometry geometry, Diagnostics& diagnostics) {
    for (std::size_t number = 0; number < geometry.lines.size(); ++number) {
        auto& line = geometry.lines[number];
        const auto exists = [&](std::int32_t index, const auto& items, std::string_view what) {
            if (index < 0 || index >= std::ssize(items))
                diagnostics.error(line.span, "linedef {} uses {} {}, and the map has {}", number, what, index,
                                  items.size());
            return index >= 0 && index < std::ssize(items);
        };
        const auto isSide = [&](std::int32_t side) {
            return exists(side, geometry.sides, "sidedef") &&
                   exists(geometry.sides[side].sector, geometry.sectors, "sector");
        };
        if (!exists(line.from, geometry.vertices, "vertex") ||
            !exists(line.to, geometry.vertices, "vertex") || !isSide(line.frontSide) ||
            (line.backSide != none && !isSide(line.backSide)))
            return nullptr;
        line.front = geometry.sides[line.frontSide].sector;
        line.back = line.backSide == none ? none : geometry.sides[line.backSide].sector;
    }
    // A side that no line uses may name any sector.
    for (auto& side : geometry.sides)
        if (side.sector < 0 || side.sector >= std::ssize(geometry.sectors))
            side.sector = none;
    geometry.index();
    return std::make_shared<const Geometry>(std::move(geometry));
}

} // namespace diorama::srb2
