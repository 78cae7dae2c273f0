#include "plugins/opensnes/files/placements.h"

#include "plugins/opensnes/files/scenery.h"
#include "plugins/opensnes/runtime/numbers.h"

#include <algorithm>
#include <unordered_set>

namespace diorama::opensnes {
namespace {

/// The order of the schema.
enum FieldIndex : std::uint8_t { Type, X, Y, MinX, MaxX, Name };
constexpr std::string_view fieldNames[] = {"type", "x", "y", "minx", "maxx", "name"};

constexpr double newPatrolReach = 32;

/// tmx2snes goes through a 32-bit float, so 15.9999999 is 16.
std::uint16_t pixelOf(double coordinate) {
    const auto single = static_cast<float>(std::clamp<double>(coordinate, INT32_MIN, INT32_MAX));
    return static_cast<std::uint16_t>(static_cast<std::int64_t>(single));
}

/// The engine compares with sign, so a word that has just wrapped lies left of the map, or above it.
double shownAt(std::uint16_t word) {
    return word >= 0xF000 ? static_cast<std::int16_t>(word) : word;
}

Shape patrolShape(const snes::ObjectRow& row, Span minSpan, Span maxSpan) {
    Shape shape{.name = "patrol range", .kind = ShapeKind::Interval, .role = ShapeRole::Range};
    shape.bounds = {{shownAt(row.minx) - shownAt(row.x), 0, 0}, {shownAt(row.maxx) - shownAt(row.x), 0, 0}};
    shape.dimensions = {{"minx", shownAt(row.minx), 0, UINT16_MAX, 1, {Origin::Kind::Field, minSpan}},
                        {"maxx", shownAt(row.maxx), 0, UINT16_MAX, 1, {Origin::Kind::Field, maxSpan}}};
    shape.handles.resize(2);
    shape.handles[0] = {0, false, {{0}}};
    shape.handles[1] = {0, true, {{1}}};
    return shape;
}

using FieldSpans = std::array<Span, Name>;

Placement placementOf(PlacementId id, const snes::ObjectRow& row, Span whole, const FieldSpans& spans) {
    Placement placement{id, std::to_string(row.type), {shownAt(row.x), shownAt(row.y), 0}, whole};
    placement.fields.reserve(std::size(fieldNames));
    placement.fields.push_back({"type", placement.type, spans[Type]});
    for (const auto& [index, word] : {std::pair{X, row.x}, {Y, row.y}, {MinX, row.minx}, {MaxX, row.maxx}})
        placement.fields.push_back({std::string(fieldNames[index]), std::int64_t{word}, spans[index]});
    if (spans[MinX].file || spans[MaxX].file)
        placement.shapes.push_back(patrolShape(row, spans[MinX], spans[MaxX]));
    return placement;
}

} // namespace

Placement placementOf(PlacementId id, const tiled::Object& object) {
    static const tiled::Property absent;
    const auto limit = [&](std::string_view name) -> const auto& {
        const auto* property = tiled::findProperty(object.properties, name);
        return (property ? *property : absent).text;
    };
    const auto& minx = limit("minx");
    const auto& maxx = limit("maxx");
    const snes::ObjectRow row{pixelOf(object.x.value), pixelOf(object.y.value),
                              leadingNumber(object.type.value, 10), leadingNumber(minx.value, 10),
                              leadingNumber(maxx.value, 10)};
    auto placement = placementOf(id, row, object.span,
                                 {object.type.span, object.x.span, object.y.span, minx.span, maxx.span});
    placement.fields.push_back({"name", object.name.value, object.name.span});
    for (const auto& property : object.properties)
        if (property.type != "class" && !placement.find(property.name)) {
            const auto& text = limit(property.name);
            placement.fields.push_back({property.name, text.value, text.span});
        }
    return placement;
}

std::vector<FieldSchema> placementSchema(bool withNames) {
    const auto limit = [](std::string name, std::string help, double offset) {
        return FieldSchema{.name = std::move(name),
                           .maximum = UINT16_MAX,
                           .unit = "px",
                           .help = std::move(help),
                           .fallback = std::int64_t{0},
                           .travelsAlong = 0,
                           .initialOffset = offset};
    };
    std::vector<FieldSchema> schema = {
        {.name = "type",
         .kind = FieldKind::Type,
         .maximum = typeCount - 1,
         .help = "The number that objInitFunctions gives its callbacks"},
        {.name = "x",
         .maximum = snes::endOfObjects - 1,
         .unit = "px",
         .help = "From the left edge of the map"},
        {.name = "y", .maximum = UINT16_MAX, .unit = "px", .help = "Down from the top of the map"},
        limit("minx", "The left end of the patrol range, passed to the type's init function",
              -newPatrolReach),
        limit("maxx", "The right end of the patrol range, passed to the type's init function",
              newPatrolReach),
    };
    if (withNames)
        schema.push_back({.name = "name",
                          .kind = FieldKind::Text,
                          .help = "Shown here and in Tiled; the game never sees it",
                          .fallback = std::string()});
    return schema;
}

std::vector<Placement> placementsOf(const tiled::Layer& entities) {
    std::vector<Placement> placements;
    placements.reserve(entities.objects.size());
    // Tiled's own ids ascend and never repeat. A merge, or a script, may leave some alike or absent.
    const bool ascending = std::ranges::adjacent_find(entities.objects, std::greater_equal(),
                                                      [](const auto& object) { return object.id.value; }) ==
                           entities.objects.end();
    std::unordered_set<PlacementId> taken;
    PlacementId spare = UINT32_MAX;
    for (const auto& object : entities.objects) {
        const bool usable = object.id.value != 0 && (ascending || taken.insert(object.id.value).second);
        placements.push_back(placementOf(usable ? object.id.value : ++spare, object));
    }
    return placements;
}

std::vector<Placement> placementsOf(std::span<const snes::ObjectRow> rows, FileId file) {
    std::vector<Placement> placements;
    for (const auto& row : rows) {
        const auto start = static_cast<std::uint32_t>(placements.size()) * snes::objectRowBytes;
        const auto word = [&](std::uint32_t index) { return Span{file, start + 2 * index, 2}; };
        // Two zeros are how a table says that there is no range, and they must not travel with the object.
        const bool patrols = row.minx != 0 || row.maxx != 0;
        placements.push_back(
            placementOf(placements.size() + 1, row, {file, start, snes::objectRowBytes},
                        {word(2), word(0), word(1), patrols ? word(3) : Span(), patrols ? word(4) : Span()}));
    }
    return placements;
}

snes::ObjectRow rowOf(const Placement& placement) {
    const auto word = [&](FieldIndex index) {
        return static_cast<std::uint16_t>(std::get<std::int64_t>(placement.fields[index].value));
    };
    return {word(X), word(Y), leadingNumber(placement.type, 10), word(MinX), word(MaxX)};
}

} // namespace diorama::opensnes
