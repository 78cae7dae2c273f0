#include "plugins/galaxy/files/read.h"

#include "core/base/text.h"
#include "core/level/values.h"
#include "plugins/galaxy/files/links.h"
#include "plugins/galaxy/files/read_stage.h"
#include "plugins/galaxy/files/stage_limits.h"
#include "plugins/galaxy/files/switches.h"
#include "plugins/galaxy/files/volumes.h"

#include <glm/common.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <set>

namespace diorama::galaxy {
namespace {

/// A field of each row of a table, and the column that holds it, if the table has that.
struct Slot {
    std::string field;
    std::optional<std::size_t> column;
};

/// What places a row comes first, then what is edited most.
int rankOf(const Slot& slot) {
    constexpr std::array<std::string_view, 18> starts{
        "type", "x",        "y",       "z",        "dir_",    "scale_",       "rail",    "closed",
        "pnt",  "Range",    "Distant", "Priority", "Inverse", "Gravity_type", "Obj_arg", "CommonPath_ID",
        "SW_",  "point_arg"};
    return static_cast<int>(std::ranges::find_if(starts,
                                                 [&](std::string_view start) {
                                                     return start.size() == 1 ? slot.field == start
                                                                              : slot.field.starts_with(start);
                                                 }) -
                            starts.begin());
}

/// The table's own columns, and the usual ones that it lacks, which setting them adds.
std::vector<Slot> slotsOf(const jmap::Table& table, std::string_view name, int game) {
    std::vector<Slot> slots;
    for (const auto* columns : {&table.columns, &usualColumns(name, game)})
        for (const auto& column : *columns)
            if ((columns == &table.columns || !table.find(column.name)) &&
                (name != railTable || isShownOnPoints(column.name)) &&
                (name != railPointTable || column.name != "id"))
                slots.push_back({fieldOf(column.name, name), table.find(column.name)});
    std::ranges::stable_sort(slots, {}, rankOf);
    return slots;
}

void addFields(Placement& placement, const jmap::Table& table, std::size_t row, std::span<const Slot> slots) {
    placement.fields.reserve(placement.fields.size() + slots.size());
    for (const auto& [field, column] : slots)
        placement.fields.push_back(column ? Field{field, table.rows[row][*column], table.spanOf(row, *column)}
                                          : Field{field});
}

Placement placementOf(const Stage& stage, const RowOf& row, std::span<const Slot> slots) {
    const auto& table = *row.table;
    const bool isPoint = table.name == railPointTable;
    const auto pose = inLevel(*row.zone, {row.vector(isPoint ? "pnt0" : "pos", 0), row.vector("dir", 0)});
    Placement placement{.id = row.id(),
                        .type = std::string(isPoint ? railPointType : row.text("name")),
                        .position = pose.position,
                        .span = table.table->spanOf(row.row),
                        .shapes = volumesOf(row),
                        .rotation = pose.rotation,
                        .scale = row.vector("scale", 1),
                        .presence = {row.scenarios()},
                        .isDetail = isPoint,
                        .group = stage.zones.size() > 1 ? row.zone->name : ""};
    constexpr std::size_t whereFields = 3;
    placement.fields.reserve(slots.size() + whereFields);
    if (isPoint)
        placement.fields.push_back({std::string(typeField), placement.type, {}, true});
    addFields(placement, *table.table, row.row, slots);
    if (!isPoint) {
        placement.fields.push_back({std::string(tableField), table.name, placement.span});
        placement.fields.push_back({std::string(layerField), layerName(table.layer), placement.span});
    }
    placement.fields.push_back({std::string(zoneField), row.zone->name, placement.span, isPoint});
    return placement;
}

/// A cubic curve from each point to the next.
std::vector<Vec3> curveThrough(std::span<const Placement> points, bool isClosed) {
    constexpr int steps = 16;
    std::vector<Vec3> curve{points.front().position};
    for (std::size_t part = 0; part + (isClosed ? 0 : 1) < points.size(); ++part) {
        const auto& to = points[(part + 1) % points.size()];
        for (int step = 1; step <= steps; ++step) {
            std::array hull{points[part].position, points[part].grips[1].position, to.grips[0].position,
                            to.position};
            for (std::size_t count = hull.size() - 1; count > 0; --count)
                for (std::size_t at = 0; at < count; ++at)
                    hull[at] = glm::mix(hull[at], hull[at + 1], 1.0 * step / steps);
            curve.push_back(hull[0]);
        }
    }
    return curve;
}

/// By their zone and the id of their rail.
using Riders = std::multimap<std::pair<const Zone*, double>, PlacementId>;

void addRail(Level& level, const Stage& stage, const Zone& zone, const StageTable& points,
             const Riders& riders) {
    const auto rail = points.layer;
    const auto id = zone.rails->number(rail, "l_id", -1);
    const auto slots = slotsOf(*points.table, railPointTable, stage.game);
    const auto railSlots = slotsOf(*zone.rails, railTable, stage.game);
    Path path;
    for (std::size_t index = 0; index < points.table->rows.size(); ++index) {
        const RowOf row{&zone, &points, index};
        auto& point = level.placements.emplace_back(placementOf(stage, row, slots));
        addFields(point, *zone.rails, rail, railSlots);
        std::ranges::stable_sort(point.fields, {}, [](const Field& field) { return rankOf({field.name}); });
        point.group = fmt::format("Point {} of rail {}", index, id);
        for (const auto& [name, column] :
             {std::pair<std::string, std::string>("handle in", "pnt1"), {"handle out", "pnt2"}})
            point.grips.push_back({name,
                                   zone.inLevel(row.vector(column, 0)),
                                   {column + "_x", column + "_y", column + "_z"},
                                   true});
        path.users.push_back(point.id);
    }
    path.points = curveThrough(std::span(level.placements).last(path.users.size()),
                               zone.rails->text(rail, "closed") == "CLOSE");
    // Of several rails with one id, the game finds only the first.
    const bool isFound = zone.findRail(id) == rail;
    for (auto [rider, end] = riders.equal_range({&zone, id}); isFound && rider != end; ++rider)
        path.users.push_back(rider->second);
    level.paths.push_back(std::move(path));
}

void addPlacements(Level& level, const Stage& stage) {
    const auto rows = placedRows(stage);
    std::vector<Slot> slots;
    Riders riders;
    std::size_t outlinePoints = 0;
    level.placements.reserve(rows.size());
    for (const auto& row : rows) {
        if (row.row == 0)
            slots = slotsOf(*row.table->table, row.table->name, stage.game);
        const auto& placement = level.placements.emplace_back(placementOf(stage, row, slots));
        for (const auto& shape : placement.shapes)
            outlinePoints += shape.lines.size();
        requireAtMost(mostOutlinePoints, outlinePoints, "points in the outlines of its gravity and areas",
                      placement.span);
        if (const double rail = row.number("CommonPath_ID", -1); rail >= 0)
            riders.emplace(std::pair(row.zone, rail), row.id());
    }
    for (const auto& zone : stage.zones)
        for (const auto& points : zone.railPoints)
            if (points.table && !points.table->rows.empty())
                addRail(level, stage, zone, points, riders);
}

std::shared_ptr<const Terrain> terrainOf(const Stage& stage, const Level& level) {
    constexpr double margin = 1000;
    Terrain terrain;
    std::optional<Bounds> all;
    const auto include = [&](const Bounds& part) {
        all = all ? Bounds{glm::min(all->low, part.low), glm::max(all->high, part.high)} : part;
    };
    for (const auto& entry : stage.meshes.entries)
        if (entry.mesh && entry.use.role == MeshRole::Scenery)
            include(terrain.scenery.emplace_back(entry.mesh)->bounds);
    for (const auto& placement : level.placements)
        include({placement.position - margin, placement.position + margin});
    terrain.bounds = all.value_or(Bounds());
    return std::make_shared<const Terrain>(std::move(terrain));
}

/// Each for the scenario, or the zone, that needs the most.
std::vector<Budget> budgetsOf(const Stage& stage) {
    Budget objects{"placed objects", 0, 2560, "actors"};
    Budget groups{"groups", 0, 32, "groups"};
    Budget switches{"switches of a zone", 0, 128, "switches"};
    const auto rows = placedRows(stage);
    for (std::size_t scenario = 0; scenario < stage.scenarios.size(); ++scenario) {
        std::int64_t count = 0;
        std::set<std::pair<const Zone*, double>> ids;
        for (const auto& row : rows) {
            if (!row.zone->has(*row.table, scenario) ||
                (row.table->name != objectTable && row.table->name != "MapPartsInfo"))
                continue;
            ++count;
            if (const double id = row.number("GroupId", -1); id >= 0)
                ids.emplace(row.zone, id);
        }
        objects.used = std::max(objects.used, count);
        groups.used = std::max(groups.used, std::ssize(ids));
    }
    std::map<const Zone*, std::int64_t> counts;
    for (const auto& uses : switchUses(stage))
        if (uses.front().isValid() && uses.front().number < switches.limit)
            switches.used = std::max(switches.used, ++counts[uses.front().row.zone]);
    return {objects, groups, switches};
}

void describeStage(Level& level, const Stage& stage) {
    level.name = stage.zones.front().name;
    level.settings = {{"game", stage.game == 1 ? "Super Mario Galaxy" : "Super Mario Galaxy 2"},
                      {"zones", std::ssize(stage.zones)},
                      {"game folder", stage.root.empty() ? "None" : stage.root}};
    if (stage.scenarios.size() > 1)
        level.selectors.push_back({.name = "act", .choices = stage.scenarios, .label = "scenario"});
    for (const auto& [file, table] : stage.tables)
        level.tables.push_back(file);
    std::ranges::sort(level.tables, [](FileId left, FileId right) { return left.path() < right.path(); });
}

} // namespace

Pose inLevel(const Zone& zone, const Pose& stored) {
    if (zone.pose.rotation == Vec3())
        return {zone.inLevel(stored.position), stored.rotation};
    return {zone.inLevel(stored.position),
            anglesOf(zone.turn * rotationOf(stored.rotation, rotationOrder), rotationOrder, stored.rotation)};
}

Pose inZone(const Zone& zone, const Pose& pose, const Vec3& former) {
    const auto position = (pose.position - zone.pose.position) * zone.turn;
    if (zone.pose.rotation == Vec3())
        return {position, pose.rotation};
    return {position, anglesOf(glm::transpose(zone.turn) * rotationOf(pose.rotation, rotationOrder),
                               rotationOrder, former)};
}

const Zone* findZone(const Stage& stage, std::string_view name) {
    const auto found = std::ranges::find_if(
        stage.zones, [&](const Zone& zone) { return equalsIgnoringCase(zone.name, name); });
    return found == stage.zones.end() ? nullptr : &*found;
}

std::optional<Level> readLevel(const Project& project, const FileReader& files, const Level* previous,
                               Diagnostics& diagnostics) try {
    Level level{.project = project, .files = project.files};
    const auto stage =
        readStage(project, files, previous ? &stageOf(*previous) : nullptr, level.files, diagnostics);
    if (!stage)
        return std::nullopt;
    std::ranges::copy(stage->meshes.files(), std::back_inserter(level.files));
    level.native = stage;
    level.scripts = stage->sources;
    level.schema = schemaOf(*stage);
    level.links = linksOf(*stage);
    level.budgets = budgetsOf(*stage);
    describeStage(level, *stage);
    addPlacements(level, *stage);
    for (auto& placement : level.placements)
        placement.presence.resize(level.selectors.size());
    level.terrain = terrainOf(*stage, level);
    level.storedPose = [stage](const Placement& placement, const Pose& pose) {
        if (const auto row = findRow(*stage, placement.id))
            return inZone(*row.zone, pose, row.vector("dir", 0));
        const auto* zone = findZone(*stage, formatValue(fieldValue(placement, zoneField)));
        return inZone(zone ? *zone : stage->zones.front(), pose, {});
    };
    level.member = [stage](const Placement& placement, std::string_view column) {
        const auto row = findRow(*stage, placement.id);
        const auto* value = row ? row.table->table->at(row.row, column) : nullptr;
        return value ? std::optional(*value) : std::nullopt;
    };
    return level;
} catch (const BeyondLimit& beyond) {
    diagnostics.error(beyond.span, "{}", beyond.message);
    return std::nullopt;
}

} // namespace diorama::galaxy
