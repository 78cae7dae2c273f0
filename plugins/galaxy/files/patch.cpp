#include "plugins/galaxy/files/patch.h"

#include "core/base/text.h"
#include "core/level/validate.h"
#include "core/level/values.h"
#include "plugins/galaxy/files/links.h"
#include "plugins/galaxy/files/read.h"
#include "plugins/galaxy/files/read_stage.h"
#include "plugins/galaxy/files/table_edits.h"
#include "plugins/galaxy/files/whole_number.h"
#include "plugins/galaxy/types/built_in.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

namespace diorama::galaxy {
namespace {

using Values = TableEdits::Values;

Values valuesOf(const RowOf& row) {
    Values values;
    const auto& table = *row.table->table;
    for (std::size_t column = 0; column < table.columns.size(); ++column)
        values[table.columns[column].name] = table.rows[row.row][column];
    return values;
}

/// Fields as the columns of a table, on top of `values`.
Values overlaid(Values values, std::span<const Field> fields, std::string_view table) {
    for (const auto& field : fields)
        if (!std::holds_alternative<std::monostate>(field.value))
            values[columnOf(field.name, table)] = field.value;
    return values;
}

std::optional<std::string> textOf(std::span<const Field> fields, std::string_view name) {
    const auto found = std::ranges::find(fields, name, &Field::name);
    return found == fields.end() ? std::nullopt : std::optional(formatValue(found->value));
}

Vec3 vectorIn(const Values& values, const std::string& name) {
    Vec3 vector{};
    for (int axis = 0; axis < 3; ++axis)
        if (const auto found = values.find(name + '_' + std::string(axisFields[axis])); found != values.end())
            vector[axis] = numberOf(found->second).value_or(0);
    return vector;
}

void putVector(Values& values, const std::string& name, const Vec3& vector) {
    for (int axis = 0; axis < 3; ++axis)
        values[name + '_' + std::string(axisFields[axis])] = vector[axis];
}

/// Where a row is, or is to go.
struct Place {
    const Zone* zone = nullptr;
    TableRole role;

    bool operator==(const Place&) const = default;
};

class StagePatcher {
public:
    StagePatcher(const Level& level, Diagnostics& diagnostics)
        : level_(level), stage_(stageOf(level)), reported_(diagnostics) {}

    Patches patch(const Edit& edit) {
        std::map<PlacementId, std::vector<Field>> sets;
        for (const auto& set : edit.sets)
            sets[set.placement].push_back({set.field, set.value});
        for (const auto& [id, fields] : sets) {
            if (const auto row = findRow(stage_, id); row.table->name == railPointTable)
                setPoint(row, fields);
            else
                setPlaced(row, fields);
            report(id, fields);
        }
        for (const auto& add : edit.adds)
            reserveId(add);
        for (const auto& add : edit.adds) {
            const auto original = add.copyOf ? findRow(stage_, *add.copyOf) : RowOf();
            if (original ? original.table->name == railPointTable
                         : textOf(add.fields, typeField) == railPointType)
                addPoint(original, add.fields);
            else
                addPlaced(original, add.fields);
        }
        for (const auto id : edit.removes)
            remove(findRow(stage_, id));
        countPoints();
        Patches patches;
        for (const auto& [file, edits] : edits_)
            std::ranges::move(edits.patches(), std::back_inserter(patches));
        report(0, {});
        return patches;
    }

private:
    /// A table that refuses a value knows its column, but not the object or the fields that were set.
    void report(PlacementId owner, std::span<const Field> fields) {
        const auto found = std::exchange(diagnostics_, {});
        for (auto diagnostic : found.all()) {
            if (!fields.empty() && !diagnostic.field.empty()) {
                diagnostic.message =
                    fmt::format("{}{}: {}", fields.size() == 1 ? fields[0].name + " of " : "",
                                objectName(level_, *level_.find(owner)), diagnostic.message);
                diagnostic.placement = owner;
            }
            reported_.add(std::move(diagnostic));
        }
    }

    TableEdits& editsOf(const std::shared_ptr<const jmap::Table>& table, std::string_view name,
                        bool isNew = false) {
        return edits_.try_emplace(table->file, table, isNew, usualColumns(name, stage_.game), diagnostics_)
            .first->second;
    }

    TableEdits& editsOf(const RowOf& row) { return editsOf(row.table->table, row.table->name); }

    /// Null, with an error, if there is no such table and none can be made.
    TableEdits* editsOf(const Place& place) {
        const auto& [zone, role] = place;
        if (role.name == railTable && zone->rails)
            return &editsOf(zone->rails, railTable);
        for (const auto* tables : {&zone->tables, &zone->railPoints})
            for (const auto& table : *tables)
                if (table.table && table.name == role.name && table.layer == role.layer)
                    return &editsOf(table.table, table.name);
        const auto file = fileFor(stage_, *zone, role);
        if (!file) {
            diagnostics_.error(
                {},
                "this needs a table {}, which is not among the level's files; open the tables' "
                "folder instead, so that it can be added",
                pathOf(role));
            return nullptr;
        }
        const auto order = zone->tables.empty() ? std::endian::big : zone->tables.front().table->order;
        return &editsOf(emptyTable(file, role.name, stage_.game, order), role.name, true);
    }

    /// `place`, but for what the fields say. Empty after an error.
    std::optional<Place> placeFrom(Place place, std::span<const Field> fields) {
        const auto refuse = [this](std::string_view field, const std::string& text) {
            diagnostics_.error({}, "there is no {} '{}' in this stage", field, text).field = field;
            return std::nullopt;
        };
        if (const auto zone = textOf(fields, zoneField);
            zone && !equalsIgnoringCase(*zone, place.zone->name)) {
            place.zone = findZone(stage_, *zone);
            if (!place.zone)
                return refuse(zoneField, *zone);
        }
        if (const auto layer = textOf(fields, layerField)) {
            if (!layerNamed(*layer))
                return refuse(layerField, *layer);
            place.role.layer = *layerNamed(*layer);
        }
        if (const auto table = textOf(fields, tableField); table && *table != place.role.name) {
            const auto* kind = findPlacementTable(*table);
            if (!kind || usualColumns(kind->name, stage_.game).empty())
                return refuse(tableField, *table);
            place.role.name = kind->name;
        }
        return place;
    }

    /// One that no row of that kind in the zone has: `wanted` if it is free, or else one above them all.
    std::int64_t freeId(const Place& place, const std::string& column,
                        std::optional<double> wanted = std::nullopt) {
        const auto [entry, isNew] = takenIds_.try_emplace({place.zone->name, place.role.name, column});
        auto& taken = entry->second;
        const auto note = [&](const jmap::Table& table) {
            for (std::size_t row = 0; row < table.rows.size(); ++row)
                taken.insert(table.number(row, column, -1));
        };
        if (isNew && place.role.name == railTable && place.zone->rails)
            note(*place.zone->rails);
        for (const auto& table : place.zone->tables)
            if (isNew && table.name == place.role.name)
                note(*table.table);
        const double id = wanted && std::isfinite(*wanted) && !taken.contains(*wanted) ? *wanted
                          : taken.empty()                                              ? 0
                                                                                       : *taken.rbegin() + 1;
        taken.insert(id);
        return wholeNumber(id);
    }

    /// So that the id which one copy is given is not also found for another.
    void reserveId(const Edit::Add& add) {
        const auto id = std::ranges::find(add.fields, "l_id", &Field::name);
        if (const auto original =
                add.copyOf && id != add.fields.end() ? findRow(stage_, *add.copyOf) : RowOf())
            freeId({original.zone, {original.table->name}}, "l_id", numberOf(id->value));
    }

    void append(const Place& place, Values values, std::optional<std::size_t> copyOf) {
        auto* edits = editsOf(place);
        if (!edits)
            return;
        for (const std::string column : {"l_id", "MarioNo"})
            if (edits->table().find(column) && !(copyOf && values.contains(column)))
                values[column] = freeId(place, column, numberOf(values[column]));
        edits->add(edits->table().rows.size(), copyOf, values);
    }

    void setPlaced(const RowOf& row, std::span<const Field> fields) {
        const Place from{row.zone, {row.table->name, row.table->layer}};
        const auto to = placeFrom(from, fields);
        if (to == from) {
            for (const auto& field : fields)
                if (field.name != tableField && field.name != layerField && field.name != zoneField)
                    editsOf(row).set(row.row, columnOf(field.name, from.role.name), field.value);
            return;
        }
        if (!to)
            return;
        auto values = overlaid(valuesOf(row), fields, from.role.name);
        if (to->zone != from.zone) {
            const Pose stored{vectorIn(values, "pos"), vectorIn(values, "dir")};
            const auto pose = inZone(*to->zone, inLevel(*from.zone, stored), stored.rotation);
            putVector(values, "pos", pose.position);
            putVector(values, "dir", pose.rotation);
        }
        move(row, *to, std::move(values));
    }

    void move(const RowOf& row, const Place& to, Values values) {
        auto* edits = editsOf(to);
        if (!edits)
            return;
        const auto& usual = usualColumns(to.role.name, stage_.game);
        for (const auto& column : row.table->table->columns)
            if (!edits->table().find(column.name) &&
                std::ranges::count(usual, column.hash, &jmap::Column::hash) == 0 &&
                values.at(column.name) != usualValue(column))
                diagnostics_.error(
                    row.table->table->spanOf(row.row),
                    "{} has no column {}, so moving this there would lose its '{}'; reset that first",
                    to.role.name, column.name, formatValue(values.at(column.name)));
        if (to.zone == row.zone && to.role.name == row.table->name)
            edits->add(edits->table().rows.size(), std::nullopt, values);
        else
            append(to, std::move(values), std::nullopt);
        editsOf(row).remove(row.row);
    }

    void addPlaced(const RowOf& original, std::span<const Field> fields) {
        const auto type = textOf(fields, typeField).value_or("");
        const Place usual = original ? Place{original.zone, {original.table->name, original.table->layer}}
                                     : Place{&stage_.zones.front(), {std::string(tableFor(stage_, type))}};
        std::vector<Field> given(fields.begin(), fields.end());
        // What is pasted from another stage goes into this one's own zone.
        std::erase_if(given, [this](const Field& field) {
            return field.name == zoneField && !findZone(stage_, formatValue(field.value));
        });
        const auto place = placeFrom(usual, given);
        const bool isBeside = original && place == usual;
        if (place)
            append(*place,
                   overlaid(original && !isBeside ? valuesOf(original) : Values(), given, place->role.name),
                   isBeside ? std::optional(original.row) : std::nullopt);
    }

    void setPoint(const RowOf& row, std::span<const Field> fields) {
        for (const auto& field : fields) {
            const auto column = columnOf(field.name, railPointTable);
            if (field.name == typeField || field.name == zoneField)
                diagnostics_.error(row.table->table->spanOf(row.row),
                                   "the {} of a rail's point cannot change", field.name);
            else if (row.table->table->find(column) || column.starts_with("pnt") ||
                     column.starts_with("point_arg"))
                editsOf(row).set(row.row, column, field.value);
            else
                editsOf(row.zone->rails, railTable)
                    .set(row.table->layer, columnOf(field.name, railTable), field.value);
        }
    }

    TableEdits* pointsOf(const Zone& zone, std::size_t rail) {
        auto* edits = editsOf(Place{&zone, {std::string(railPointTable), rail}});
        if (edits)
            changedRails_[{&zone, rail}] = edits;
        return edits;
    }

    /// Gives its row. The points' tables go by row, so a rail's row stays when its last point is deleted, and
    /// is used again here.
    std::optional<std::size_t> startRail(const Zone& zone, std::span<const Field> fields) {
        const Place place{&zone, {std::string(railTable)}};
        auto* rails = editsOf(place);
        if (!rails)
            return std::nullopt;
        for (const auto& points : zone.railPoints)
            if (points.table && points.table->rows.empty() && !changedRails_.contains({&zone, points.layer}))
                return points.layer;
        const auto row = rails->rowsAfter();
        auto values = overlaid({}, fields, railTable);
        values.erase(std::string(typeField));
        values["l_id"] = freeId(place, "l_id", numberOf(values["l_id"]));
        values["no"] = static_cast<std::int64_t>(row);
        values.try_emplace("name", "Rail " + formatValue(values["l_id"]));
        rails->add(rails->table().rows.size(), std::nullopt, values);
        return row;
    }

    /// A copy goes in after its original. Points that are pasted make a new rail; so does one from the
    /// palette, which brings a second with it.
    void addPoint(const RowOf& original, std::span<const Field> fields) {
        auto values = overlaid({}, fields, railPointTable);
        if (original) {
            pointsOf(*original.zone, original.table->layer)->add(original.row + 1, original.row, values);
            return;
        }
        const auto* named = findZone(stage_, textOf(fields, zoneField).value_or(""));
        const auto& zone = named ? *named : stage_.zones.front();
        const auto pastedFrom = textOf(fields, railField);
        const auto known = pastedFrom ? pastedRails_.find(*pastedFrom) : pastedRails_.end();
        const auto rail = known != pastedRails_.end() ? known->second : startRail(zone, fields);
        auto* points = rail ? pointsOf(zone, *rail) : nullptr;
        if (!points)
            return;
        points->add(0, std::nullopt, values);
        if (pastedFrom) {
            pastedRails_.emplace(*pastedFrom, *rail);
            return;
        }
        for (const std::string point : {"pnt0", "pnt1", "pnt2"})
            putVector(values, point, vectorIn(values, point) + Vec3(500, 0, 0));
        points->add(0, std::nullopt, values);
    }

    void remove(const RowOf& row) {
        (row.table->name == railPointTable ? *pointsOf(*row.zone, row.table->layer) : editsOf(row))
            .remove(row.row);
    }

    void countPoints() {
        for (const auto& [rail, points] : changedRails_) {
            points->renumber("id");
            auto& rails = *editsOf(Place{rail.first, {std::string(railTable)}});
            rails.set(rail.second, "num_pnt", static_cast<std::int64_t>(points->rowsAfter()));
        }
    }

    const Level& level_;
    const Stage& stage_;
    Diagnostics& reported_;
    /// Since the last `report`.
    Diagnostics diagnostics_;
    std::map<FileId, TableEdits> edits_;
    /// By zone, table and column.
    std::map<std::array<std::string, 3>, std::set<double>> takenIds_;
    std::map<std::pair<const Zone*, std::size_t>, TableEdits*> changedRails_;
    /// From the id that a pasted point's rail had, to the new rail's row.
    std::map<std::string, std::size_t> pastedRails_;
};

} // namespace

Patches patchStage(const Level& level, const Edit& edit, Diagnostics& diagnostics) {
    return StagePatcher(level, diagnostics).patch(withCopiesLinked(level, edit, diagnostics));
}

} // namespace diorama::galaxy
