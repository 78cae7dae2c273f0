#include "plugins/galaxy/files/fields.h"

#include "core/level/values.h"
#include "plugins/galaxy/files/links.h"
#include "plugins/galaxy/files/table_kinds.h"

#include <algorithm>
#include <limits>
#include <set>

namespace diorama::galaxy {
namespace {

struct Alias {
    std::string_view table;
    std::string_view column;
    std::string_view field;
};

/// An empty table stands for the placement tables.
constexpr std::array<Alias, 9> aliases{{{"", "name", typeField},
                                        {"", "pos_x", "x"},
                                        {"", "pos_y", "y"},
                                        {"", "pos_z", "z"},
                                        {railPointTable, "pnt0_x", "x"},
                                        {railPointTable, "pnt0_y", "y"},
                                        {railPointTable, "pnt0_z", "z"},
                                        {railTable, "l_id", railField},
                                        {railTable, "name", "rail_name"}}};

std::string renamed(std::string_view name, std::string_view table, std::string_view Alias::* from,
                    std::string_view Alias::* to) {
    const auto kind = table == railTable || table == railPointTable ? table : "";
    for (const auto& alias : aliases)
        if (alias.table == kind && alias.*from == name)
            return std::string(alias.*to);
    return std::string(name);
}

/// By the start of a column's name.
std::string helpFor(std::string_view column) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 42> helps{{
        {"l_id", "Tells it from the other rows of its kind in its zone."},
        {"Obj_arg", "A setting whose meaning its class decides; -1 for none."},
        {"SW_APPEAR",
         "It appears when this switch turns on. 0 to 127 are the zone's, 1000 to 1127 the galaxy's."},
        {"SW_DEAD", "It turns this switch on when it dies."},
        {"SW_SLEEP", "It is there only while this switch is on."},
        {"SW_AWAKE", "It is there only while this switch is on."},
        {"SW_", "A switch that it turns or watches. 0 to 127 are the zone's, 1000 to 1127 the galaxy's."},
        {"CommonPath_ID", "The rail that it follows; -1 for none."},
        {"GroupId", "Objects of one group hear each other's group messages."},
        {"Range", "How far the pull reaches beyond Distant; -1 for no limit."},
        {"Distant", "How far out the pull is at its strongest."},
        {"Priority", "Where several overlap, only those of the highest count."},
        {"Inverse", "1 pushes away."},
        {"Gravity_type", "Only Normal moves actors."},
        {"MarioNo", "Which start this is; play begins at 0."},
        {"AreaShapeNo", "0 a box on its base, 1 a box round its middle, 2 a sphere, 3 a cylinder, 4 a bowl."},
        {"pnt1", "The handle on the way in."},
        {"pnt2", "The handle on the way out."},
        {"point_arg", "A setting of this point, for what rides the rail."},
        {"path_arg", "A setting of the whole rail, for what rides it."},
        {"closed", "CLOSE joins the rail's last point to its first."},
        {"dir_", "It turns about x, then y, then z."},
        {"scale_", "Stretches its model, or sizes its area or its field; 1 is the usual size."},
        {"pos_", "In its zone."},
        {"pnt0", "The point itself, in its zone."},
        {"Obj_ID", "The l_id of the object that it moves with; -1 for none."},
        {"MapParts_ID", "The l_id of the map part that it moves with; -1 for none."},
        {"ChildObjId", "The l_id of the child object that it moves with; -1 for none."},
        {"ParentID", "The l_id of the object that it belongs to."},
        {"ClippingGroupId", "Objects of one clipping group leave the view together; -1 for none."},
        {"ViewGroupId", "The group that an area can keep in view; -1 for none."},
        {"DemoGroupId", "The l_id of the cutscene that it takes part in; -1 for none."},
        {"CastId", "Its part in that cutscene; -1 for none."},
        {"ShapeModelNo", "Which of its class's models it uses; -1 for the usual one."},
        {"Power", "How strongly it pulls the player."},
        {"Validity", "Whether it starts turned on."},
        {"usage", "Whether objects or the camera follow the rail."},
        {"Rotate", "A setting of how this map part turns."},
        {"num_pnt", "How many points the rail has."},
        {"name", "What the game looks it up by."},
        {"MessageId", "What it says; -1 for nothing."},
        {"CameraSetId", "The camera that it brings in; -1 for none."},
    }};
    for (const auto& [start, help] : helps)
        if (column.starts_with(start))
            return std::string(help);
    return "A column that its class may read; the preview gives it no meaning of its own.";
}

std::string unitOf(std::string_view column) {
    const bool isLength =
        column.starts_with("pos_") || column.starts_with("pnt") || column == "Range" || column == "Distant";
    return isLength ? "units" : column.starts_with("dir_") ? "°" : column.starts_with("scale_") ? "×" : "";
}

std::vector<NamedValue> named(const std::vector<std::string>& texts) {
    std::vector<NamedValue> names;
    names.reserve(texts.size());
    for (const auto& text : texts)
        names.push_back({text, std::ssize(names)});
    return names;
}

std::vector<FieldSchema> whereFields(const Stage& stage) {
    std::vector<std::string> tables;
    for (const auto& kind : placementTables())
        if (!usualColumns(kind.name, stage.game).empty())
            tables.emplace_back(kind.name);
    std::vector<std::string> layers(layerCount);
    for (std::size_t layer = 0; layer < layerCount; ++layer)
        layers[layer] = layerName(layer);
    std::vector<std::string> zones;
    for (const auto& zone : stage.zones)
        if (std::ranges::count(zones, zone.name) == 0)
            zones.push_back(zone.name);
    const auto text = [](std::string_view name, std::string help, const std::vector<std::string>& texts) {
        return FieldSchema{.name = std::string(name),
                           .kind = FieldKind::Text,
                           .help = std::move(help),
                           .names = named(texts)};
    };
    return {text(tableField, "The table that holds it.", tables),
            text(layerField, "Common is always there; each scenario turns on some of the others.", layers),
            text(zoneField, "Its position and angles are stored relative to this zone.", zones)};
}

} // namespace

std::string fieldOf(std::string_view column, std::string_view table) {
    return renamed(column, table, &Alias::column, &Alias::field);
}

std::string columnOf(std::string_view field, std::string_view table) {
    return renamed(field, table, &Alias::field, &Alias::column);
}

bool isShownOnPoints(std::string_view column) {
    return column != "type" && column != "num_pnt" && column != "no";
}

FieldSchema schemaOf(const jmap::Column& column) {
    static const std::map<std::string, std::vector<std::string>, std::less<>> usualTexts{
        {"closed", {"OPEN", "CLOSE"}},
        {"usage", {"General", "Camera"}},
        {"Validity", {"Valid", "Invalid"}},
        {"Power", {"Light", "Normal", "Heavy"}},
        {"Gravity_type", {"Normal", "Shadow", "Magnet"}}};
    FieldSchema schema{.name = column.name,
                       .kind = column.isText()                    ? FieldKind::Text
                               : column.type == jmap::Type::Float ? FieldKind::Real
                                                                  : FieldKind::Integer,
                       .unit = unitOf(column.name),
                       .help = helpFor(column.name),
                       .fallback = usualValue(column)};
    if (const auto texts = usualTexts.find(column.name); texts != usualTexts.end() && column.isText())
        schema.names = named(texts->second);
    if (column.name.starts_with("pnt1_") || column.name.starts_with("pnt2_")) {
        schema.travelsAlong = std::clamp(column.name.back() - 'x', 0, 2);
        schema.fallback = {};
    }
    return schema;
}

std::vector<FieldSchema> schemaOf(const Stage& stage) {
    std::vector<FieldSchema> schema{{.name = std::string(typeField),
                                     .kind = FieldKind::Type,
                                     .help = "The class, or the model, that the game makes for it."}};
    for (const auto axis : axisFields)
        schema.push_back(
            {.name = std::string(axis), .kind = FieldKind::Real, .unit = "units", .help = "In its zone."});
    std::ranges::move(whereFields(stage), std::back_inserter(schema));
    std::set<std::string> names;
    for (const auto& field : schema)
        names.insert(field.name);
    // A column keeps its own name too, for the command line.
    const auto add = [&](const std::vector<jmap::Column>& columns, std::string_view table) {
        for (const auto& column : columns)
            for (const auto& name : {fieldOf(column.name, table), column.name})
                if (names.insert(name).second)
                    schema.emplace_back(schemaOf(column)).name = name;
    };
    for (const auto& zone : stage.zones)
        for (const auto* tables : {&zone.tables, &zone.railPoints})
            for (const auto& table : *tables)
                add(table.table ? table.table->columns : std::vector<jmap::Column>(), table.name);
    for (const auto& zone : stage.zones)
        add(zone.rails ? zone.rails->columns : std::vector<jmap::Column>(), railTable);
    for (const int game : {1, 2}) {
        for (const auto& kind : placementTables())
            add(usualColumns(kind.name, game), kind.name);
        for (const auto table : {railTable, railPointTable})
            add(usualColumns(table, game), table);
    }
    for (auto& field : schema)
        field.isLink = isLinkColumn(field.name);
    auto& rail = *std::ranges::find(schema, railField, &FieldSchema::name);
    rail.help = "The rail's id, which objects give as CommonPath_ID.";
    rail.fallback = {};
    return schema;
}

Vec3 RowOf::vector(const std::string& name, double absent) const {
    return {number(name + "_x", absent), number(name + "_y", absent), number(name + "_z", absent)};
}

std::uint32_t RowOf::scenarios() const {
    std::uint32_t bits = 0;
    for (std::size_t scenario = 0; scenario < zone->layers.size(); ++scenario)
        if (table->name == railPointTable ? zone->layers[scenario] != 0 : zone->has(*table, scenario))
            bits |= 1U << scenario;
    return bits;
}

RowOf findRow(const Stage& stage, PlacementId id) {
    for (const auto& zone : stage.zones)
        for (const auto* tables : {&zone.tables, &zone.railPoints})
            for (const auto& table : *tables)
                if (table.table && id - table.firstId < table.table->rows.size())
                    return {&zone, &table, id - table.firstId};
    return {};
}

std::vector<RowOf> placedRows(const Stage& stage) {
    std::vector<RowOf> rows;
    for (const auto& zone : stage.zones)
        for (const auto& table : zone.tables)
            for (std::size_t row = 0; row < table.table->rows.size(); ++row)
                rows.push_back({&zone, &table, row});
    return rows;
}

} // namespace diorama::galaxy
