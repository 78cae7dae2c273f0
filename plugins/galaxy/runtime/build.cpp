#include "plugins/galaxy/runtime/build.h"

#include "core/c/vm/objects.h"
#include "plugins/galaxy/checkout/actor_sources.h"
#include "plugins/galaxy/files/table_kinds.h"

#include <algorithm>

namespace diorama::galaxy {
namespace {

using guest::Row;

constexpr int mostWirePoints = 10'000;

std::uint32_t addTable(Build& build, std::size_t zone, StageTable table) {
    build.tables.push_back({zone, std::move(table)});
    return static_cast<std::uint32_t>(build.tables.size());
}

std::vector<Row> rowsOf(const Build& build, const std::function<bool(const StageTable&)>& isWanted) {
    std::vector<Row> rows;
    for (std::uint32_t table = 0; table < build.tables.size(); ++table)
        if (const auto& source = build.tables[table].source; isWanted(source))
            for (std::int32_t row = 0; row < std::ssize(source.table->rows); ++row)
                rows.push_back({table + 1, row});
    return rows;
}

std::shared_ptr<const jmap::Table> usualRow() {
    static const auto table = [] {
        const auto& columns = usualColumns(objectTable, 1);
        jmap::Row row;
        std::ranges::transform(columns, std::back_inserter(row), usualValue);
        return std::make_shared<const jmap::Table>(jmap::Table{.columns = columns, .rows = {row}});
    }();
    return table;
}

void addRails(Build& build, std::size_t zoneIndex) {
    const auto& zone = build.stage->zones[zoneIndex];
    if (!zone.rails)
        return;
    const auto list = addTable(build, zoneIndex, {std::string(railTable), 0, zone.rails});
    for (std::size_t index = 0; index < zone.railPoints.size(); ++index) {
        const auto& source = zone.railPoints[index];
        if (!source.table || source.table->rows.size() < 2)
            continue;
        const auto table = addTable(build, zoneIndex, source);
        std::vector<RailPoint> points;
        for (Row row{table, 0}; row.index < std::ssize(source.table->rows); ++row.index)
            points.push_back(
                {build.pointOf(row, "pnt0"), build.pointOf(row, "pnt1"), build.pointOf(row, "pnt2")});
        const Row row{list, static_cast<std::int32_t>(index)};
        build.rails.push_back({zoneIndex, row, table, Rail(points, build.text(row, "closed") == "CLOSE")});
    }
}

GravityField fieldOf(const Build& build, const Row& row, GravityShape shape) {
    const auto number = [&](std::string_view column) {
        return static_cast<float>(build.tableOf(row)->number(row.index, column, -1));
    };
    const auto angles = build.anglesOf(row);
    GravityField field{.shape = shape,
                       .position = build.pointOf(row),
                       .turn = shape == GravityShape::Plane ? turnOfShortAngles(angles) : turnOf(angles),
                       .scale = build.vector(row, "scale", 1),
                       .range = number("Range"),
                       .distant = number("Distant"),
                       .priority = std::max(build.integer(row, "Priority").value_or(0), 0),
                       .isInverse = build.integer(row, "Inverse") == 1};
    if (field.distant < 0)
        field.distant = shape == GravityShape::Point ? GravityField::unit * field.scale.x : 0;
    for (std::size_t at = 0; at < field.arguments.size(); ++at)
        field.arguments[at] = build.integer(row, fmt::format("Obj_arg{}", at)).value_or(-1);
    if (const auto rail = shape == GravityShape::Wire ? build.railOf(row) : std::nullopt) {
        const auto& path = build.rails[*rail].path;
        const int count = (field.arguments[0] < 0 ? 20 : std::min(field.arguments[0], mostWirePoints)) + 1;
        for (int at = 0; at < count; ++at)
            field.wire.push_back(
                path.positionAt(path.length() / static_cast<float>(count) * static_cast<float>(at)));
    }
    return field;
}

/// The rows that share a name, in the order of first appearance, and then larger groups first.
std::vector<std::vector<Row>> groupByName(const Build& build, const std::vector<Row>& rows) {
    std::vector<std::vector<Row>> groups;
    std::map<std::string_view, std::size_t> indices;
    for (const auto& row : rows) {
        const auto [entry, isNew] = indices.try_emplace(build.text(row, "name"), groups.size());
        (isNew ? groups.emplace_back() : groups[entry->second]).push_back(row);
    }
    std::ranges::stable_sort(groups, [](const auto& a, const auto& b) { return a.size() > b.size(); });
    return groups;
}

void addSpawns(Build& build, const std::vector<Row>& group, Diagnostics& diagnostics) {
    const auto name = build.text(group.front(), "name");
    const auto shape = gravityShapeNamed(name);
    const auto own =
        std::ranges::find_if(build.classes, [&](const c::Record* each) { return each->tag == name; });
    const auto* type = shape                        ? c::findClass(*build.program, "GlobalGravityObj")
                       : own != build.classes.end() ? *own
                                                    : nullptr;
    const auto body = build.findBody(name);
    const auto creator = type ? std::nullopt : build.findCreator(name);
    if (!type && !creator && !(body && build.bodies[*body].body.collision)) {
        const auto* unfit = c::findClass(*build.program, name);
        auto& warning = diagnostics.warning(
            build.spanOf(group.front()), "{}, so the preview leaves out {}",
            unfit ? fmt::format("'{}' is not a LiveActor that can be constructed from a name", name)
                  : fmt::format("no class is named '{}'", name),
            group.size() == 1 ? "this object" : fmt::format("these {} objects", group.size()));
        warning.placement = build.placementOf(group.front());
        warning.field = "type";
        if (unfit)
            warning.notes.push_back({unfit->span, "the class is here"});
    }
    for (const auto& row : group) {
        if (type || creator || body)
            build.spawns.push_back({row, type, body, creator});
        const auto kind = build.text(row, "Gravity_type");
        if (shape && kind != "Shadow" && kind != "Magnet" && kind != "Mario")
            build.fields.push_back({row, fieldOf(build, row, *shape)});
    }
}

} // namespace

const jmap::Table* Build::tableOf(const Row& row) const {
    const auto* table = row.table - 1 < tables.size() ? tables[row.table - 1].source.table.get() : nullptr;
    return table && row.index >= 0 && row.index < std::ssize(table->rows) ? table : nullptr;
}

PlacementId Build::placementOf(const Row& row) const {
    return tables[row.table - 1].source.firstId + static_cast<PlacementId>(row.index);
}

Span Build::spanOf(const Row& row) const {
    return tableOf(row) ? tableOf(row)->spanOf(row.index) : Span();
}

std::optional<std::int32_t> Build::integer(const Row& row, std::string_view column) const {
    const auto* table = tableOf(row);
    const auto at = table ? table->find(column) : std::nullopt;
    if (!at || !table->columns[*at].readsAsSigned())
        return std::nullopt;
    const auto* value = std::get_if<std::int64_t>(&table->rows[row.index][*at]);
    return value ? std::optional(static_cast<std::int32_t>(*value)) : std::nullopt;
}

std::string_view Build::text(const Row& row, std::string_view column) const {
    return tableOf(row) ? tableOf(row)->text(row.index, column) : "";
}

Vec3f Build::vector(const Row& row, const std::string& prefix, float absent) const {
    const auto part = [&](const char* suffix) {
        return tableOf(row)->number(row.index, prefix + suffix, absent);
    };
    return {part("_x"), part("_y"), part("_z")};
}

Vec3f Build::pointOf(const Row& row, const std::string& prefix) const {
    return zoneOf(row).inLevel(vector(row, prefix, 0));
}

Vec3f Build::anglesInLevel(const Row& row, const Vec3f& degrees) const {
    const auto& turn = zoneOf(row).turn;
    if (turn == Matrix3(1))
        return degrees;
    return diorama::anglesOf(turn * rotationOf(degrees, rotationOrder), rotationOrder, {});
}

std::optional<std::size_t> Build::railOf(const Row& row) const {
    const auto id = integer(row, "CommonPath_ID");
    for (std::size_t at = 0; id && *id != -1 && at < rails.size(); ++at)
        if (rails[at].zone == tables[row.table - 1].zone && integer(rails[at].row, "l_id") == id)
            return at;
    return std::nullopt;
}

std::optional<std::size_t> Build::findBody(std::string_view name) const {
    const auto found = std::ranges::find(bodies, name, &NamedBody::name);
    return found == bodies.end() ? std::nullopt : std::optional<std::size_t>(found - bodies.begin());
}

std::optional<c::FunctionId> Build::findCreator(std::string_view name) const {
    const auto* creator = actors ? actors->catalogue().creatorOf(name) : nullptr;
    return creator ? ActorSources::functionOf(*creator, *program) : std::nullopt;
}

void arrangeStage(Build& build, Diagnostics& diagnostics) {
    for (std::size_t index = 0; index < build.stage->zones.size(); ++index) {
        const auto& zone = build.stage->zones[index];
        for (const auto& table : zone.tables)
            if (zone.has(table, build.scenario))
                addTable(build, index, table);
        addRails(build, index);
    }
    for (const bool isGravity : {true, false}) {
        for (const bool isCommon : {true, false}) {
            const auto rows = rowsOf(build, [&](const StageTable& table) {
                const bool holdsActors = table.name == objectTable || table.name == "MapPartsInfo";
                return (table.layer == 0) == isCommon &&
                       (isGravity ? table.name == gravityTable : holdsActors);
            });
            for (const auto& group : groupByName(build, rows))
                addSpawns(build, group, diagnostics);
        }
    }
    const auto starts = rowsOf(build, [](const StageTable& table) { return table.name == "StartInfo"; });
    const auto first =
        std::ranges::find_if(starts, [&](const Row& row) { return build.integer(row, "MarioNo") == 0; });
    if (!starts.empty())
        build.start = first == starts.end() ? starts.front() : *first;
    build.dropRow = {addTable(build, 0, {std::string(objectTable), 0, usualRow()}), 0};
}

bool playSameStage(const Build& left, const Build& right) {
    const auto sameTable = [](const PlayedTable& a, const PlayedTable& b) {
        const auto& [first, second] = std::tie(*a.source.table, *b.source.table);
        return a.zone == b.zone && a.source.firstId == b.source.firstId &&
               (&first == &second || *first.bytes == *second.bytes);
    };
    const auto sameZone = [](const Zone& a, const Zone& b) {
        return a.pose.position == b.pose.position && a.turn == b.turn;
    };
    const auto sameBody = [](const NamedBody& a, const NamedBody& b) {
        return a.name == b.name && (a.body.bytes == b.body.bytes ||
                                    (a.body.bytes && b.body.bytes && *a.body.bytes == *b.body.bytes));
    };
    const auto sameSpawn = [](const Spawn& a, const Spawn& b) {
        return !a.type == !b.type && a.isGround() == b.isGround();
    };
    return std::tie(left.seed, left.tracksOrigins, left.hasStandIn) ==
               std::tie(right.seed, right.tracksOrigins, right.hasStandIn) &&
           std::ranges::equal(left.tables, right.tables, sameTable) &&
           std::ranges::equal(left.stage->zones, right.stage->zones, sameZone) &&
           std::ranges::equal(left.bodies, right.bodies, sameBody) &&
           std::ranges::equal(left.spawns, right.spawns, sameSpawn);
}

} // namespace diorama::galaxy
