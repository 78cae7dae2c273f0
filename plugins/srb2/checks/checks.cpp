#include "plugins/srb2/checks/checks.h"

#include "plugins/srb2/definitions/keys.h"
#include "plugins/srb2/map/relief.h"
#include "plugins/srb2/map/udmf_ranges.h"
#include "plugins/srb2/runtime/spawn_pose.h"
#include "plugins/srb2/types/object_types.h"

#include <algorithm>
#include <tuple>

namespace diorama::srb2 {
namespace {

constexpr std::int32_t largestBinaryType = 0xFFF;

/// The text that set a key, or else the entry's own; no file for an untouched one.
Span placeOf(const Definitions& definitions, Entry entry, std::string_view key) {
    if (const auto* setting = findSetting(definitions, entry, *findLuaKey(entry.kind, key)))
        return setting->span;
    const auto* source = findSource(definitions, entry);
    return source ? source->span : Span();
}

void checkThingNumber(const Reading& reading, Entry entry, Diagnostics& out) {
    const auto& definitions = *reading.definitions;
    const auto number = definitions.type(entry.number).doomednum;
    if (number < 0 || number == stockDefinitions().type(entry.number).doomednum)
        return;
    const auto at = placeOf(definitions, entry, "doomednum");
    const auto name = nameOf(definitions, entry);
    const auto first = *definitions.typeOfThing(number);
    if (isSpecialThing(number))
        out.warning(at, "MapThingNum {} is a start or a pattern in the game, so no Thing makes {}", number,
                    name);
    for (std::int32_t other = 0; other < std::ssize(definitions.types); ++other) {
        const bool isStockUse = stockDefinitions().type(other).doomednum == number;
        if (other != entry.number && definitions.type(other).doomednum == number &&
            (other == first || isStockUse))
            out.warning(at, "MapThingNum {} is used by both {} and {}; its Things make {}", number,
                        nameOf(definitions, {entry.kind, other}), name,
                        nameOf(definitions, {entry.kind, first}));
    }
    if (number > largestBinaryType && reading.map->format == MapFormat::Binary)
        out.warning(at, "a binary map cannot place {}: its MapThingNum {} is above {}", name, number,
                    largestBinaryType);
}

void checkType(const Reading& reading, Entry entry, Diagnostics& out) {
    const auto& definitions = *reading.definitions;
    const auto& type = definitions.type(entry.number);
    const auto& stock = stockDefinitions().type(entry.number);
    if (findSource(definitions, entry))
        checkThingNumber(reading, entry, out);
    const Entry spawn{EntryKind::State, type.spawnstate};
    const bool wasSo =
        type.spawnstate == stock.spawnstate && stockDefinitions().state(spawn.number).tics == 0;
    if (spawn.number != 0 && definitions.state(spawn.number).tics == 0 && !wasSo) {
        const auto at = placeOf(definitions, spawn, "tics");
        out.warning(at.file ? at : placeOf(definitions, entry, "spawnstate"),
                    "{} starts in {}, whose Duration is 0, so it will freeze; give it at least 1",
                    nameOf(definitions, entry), nameOf(definitions, spawn));
    }
    for (const auto& [key, value, former] :
         {std::tuple("radius", type.radius, stock.radius), std::tuple("height", type.height, stock.height)})
        if (value != former && value > 0 && value < fracunit / 16)
            out.warning(placeOf(definitions, entry, key),
                        "the {} of {} is {}/65536 of a unit; write {}*FRACUNIT", key,
                        nameOf(definitions, entry), value, value);
}

void checkCycles(const Definitions& definitions, Diagnostics& out) {
    std::map<std::int32_t, std::int32_t> reachedFrom;
    for (const auto& [start, source] : definitions.stateSources) {
        auto state = start;
        const auto isInstant = [&] { return state != 0 && definitions.state(state).tics == 0; };
        while (isInstant() && reachedFrom.emplace(state, start).second)
            state = definitions.state(state).nextstate;
        if (!isInstant() || reachedFrom[state] != start)
            continue;
        const auto at = placeOf(definitions, {EntryKind::State, state}, "tics");
        out.warning(at.file ? at : source.span,
                    "{} leads back to itself with every Duration 0, so an object "
                    "freezes there",
                    nameOf(definitions, {EntryKind::State, state}));
    }
}

bool boxMeets(const Geometry& geometry, const Line& line, const Vec2& centre, double radius) {
    const Vec2 from = Vec2(geometry.vertices[line.from].x, geometry.vertices[line.from].y) - centre;
    const Vec2 to = Vec2(geometry.vertices[line.to].x, geometry.vertices[line.to].y) - centre;
    for (const int axis : {0, 1})
        if (std::min(from[axis], to[axis]) >= radius || std::max(from[axis], to[axis]) <= -radius)
            return false;
    return std::abs(from.x * to.y - from.y * to.x) <
           radius * (std::abs(to.x - from.x) + std::abs(to.y - from.y));
}

/// Empty if it has room. Only what moves can be caught by a wall; scenery and items often touch one.
std::optional<std::string> whyMisplaced(const Reading& reading, const Thing& thing,
                                        std::optional<std::int32_t> type) {
    const auto& geometry = *reading.map->geometry;
    const auto x = toFixed(thing.x);
    const auto y = toFixed(thing.y);
    const auto sector = geometry.sectorAt(x, y);
    const auto isShut = [&](std::int32_t index) {
        const auto& relief = *reading.map->relief;
        const auto& room = relief.room(index);
        return index == none || relief.heightAt(room.ceiling, x, y) <= relief.heightAt(room.floor, x, y);
    };
    if (isShut(sector))
        return sector == none ? "is in the void, outside every sector"
                              : "is in a wall: its sector has no height";
    const auto flag = [](const char* name) { return *stockDefinitions().constant(name); };
    static const auto movers = flag("MF_ENEMY") | flag("MF_BOSS") | flag("MF_PUSHABLE");
    static const auto ghosts = flag("MF_NOCLIP");
    const auto& info = reading.definitions->type(thing.type == 1 ? flag("MT_PLAYER") : type.value_or(0));
    if (thing.type != 1 && (!(info.flags & movers) || info.flags & ghosts))
        return std::nullopt;
    const std::int64_t radius = fixedMul(info.radius, thing.scale);
    for (const auto number : geometry.linesNear(x - radius, y - radius, x + radius, y + radius))
        if (const auto& line = geometry.lines[number];
            (isShut(line.back) || isShut(line.front) || line.flags & Line::Blocking) &&
            boxMeets(geometry, line, {x, y}, static_cast<double>(radius)))
            return fmt::format("is in a wall: its box crosses linedef {}", number);
    return std::nullopt;
}

void checkThings(const Reading& reading, Diagnostics& out) {
    const auto& map = *reading.map;
    for (const auto& thing : map.things) {
        const auto type =
            reading.definitions->typeOfThing(loadedThing(*reading.definitions, map.format, thing).type);
        const auto report = [&](std::string_view what) -> Diagnostic& {
            auto& warning = out.warning(thing.span, "Thing {} (type {}) {}", thing.id - 1, thing.type, what);
            warning.placement = thing.id;
            return warning;
        };
        if (!type && (thing.type == 0 || !isSpecialThing(thing.type)))
            report("has no object type: none has that MapThingNum").fix = Fix{"Delete the Thing"};
        if (const auto reason = whyMisplaced(reading, thing, type))
            report(*reason);
    }
    if (map.thingsFile && std::ranges::count(map.things, 1, &Thing::type) == 0)
        out.warning({map.thingsFile}, "{} has no player start; add a Thing of type 1", map.name);
}

} // namespace

void checkLevel(const Level& level, Diagnostics& diagnostics) {
    const auto& reading = readingOf(level);
    for (std::int32_t type = 0; type < std::ssize(reading.definitions->types); ++type)
        checkType(reading, {EntryKind::Type, type}, diagnostics);
    checkCycles(*reading.definitions, diagnostics);
    checkThings(reading, diagnostics);
    if (reading.map->thingsFile && reading.map->format == MapFormat::Udmf)
        checkGeometryRanges(*reading.map, diagnostics);
    const auto pictures = reading.art->problems();
    for (const auto& problem : pictures.all())
        diagnostics.warning(problem.span, "{}", problem.message);
}

} // namespace diorama::srb2
