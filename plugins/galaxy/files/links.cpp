#include "plugins/galaxy/files/links.h"

#include "core/level/added_fields.h"
#include "core/level/values.h"
#include "plugins/galaxy/files/fields.h"
#include "plugins/galaxy/files/read.h"
#include "plugins/galaxy/files/switches.h"
#include "plugins/galaxy/files/table_kinds.h"
#include "plugins/galaxy/files/whole_number.h"

#include <algorithm>
#include <set>
#include <tuple>

namespace diorama::galaxy {
namespace {

using Way = SwitchUse::Way;

constexpr std::string_view groupColumn = "GroupId";
constexpr std::string_view railColumn = "CommonPath_ID";
constexpr std::int64_t switchCount = 128;
constexpr std::int64_t firstOfGalaxy = 1000;

/// A column that holds the `l_id` of a row of another table in its zone.
struct Reference {
    std::string_view column;
    std::string_view table;
    std::string_view label;
};

constexpr std::array<Reference, 6> references{{{railColumn, railPointTable, "Rail"},
                                               {"ParentID", objectTable, "Parent"},
                                               {"Obj_ID", objectTable, "Moves with"},
                                               {"MapParts_ID", "MapPartsInfo", "Moves with"},
                                               {"ChildObjId", "ChildObjInfo", "Moves with"},
                                               {"DemoGroupId", "DemoObjInfo", "Cutscene"}}};

const Reference* findReference(std::string_view column) {
    const auto found = std::ranges::find(references, column, &Reference::column);
    return found == references.end() ? nullptr : &*found;
}

std::int64_t integerIn(const RowOf& row, std::string_view column) {
    return wholeNumber(row.number(column, -1));
}

/// A rail's point has its rail's.
std::int64_t idOf(const RowOf& row) {
    return row.table->name == railPointTable
               ? wholeNumber(row.zone->rails->number(row.table->layer, "l_id", -1))
               : integerIn(row, "l_id");
}

/// The rows, and the first point of each rail.
std::vector<RowOf> linkableRows(const Stage& stage) {
    auto rows = placedRows(stage);
    for (const auto& zone : stage.zones)
        for (const auto& points : zone.railPoints)
            if (points.table && !points.table->rows.empty())
                rows.push_back({&zone, &points, 0});
    return rows;
}

/// The numbers that a stage uses, of each kind: "switch", a group's column, or a table for its ids.
class Numbers {
public:
    explicit Numbers(const Stage& stage) {
        for (const auto& row : linkableRows(stage)) {
            taken_[{row.zone, row.table->name}].insert(idOf(row));
            taken_[{row.zone, std::string(groupColumn)}].insert(integerIn(row, groupColumn));
        }
        for (const auto& uses : switchUses(stage))
            switches(uses.front().number < firstOfGalaxy ? uses.front().row.zone : nullptr)
                .insert(uses.front().number);
    }

    bool isTaken(const Zone* zone, std::string_view kind, std::int64_t number) {
        return taken_[{zone, std::string(kind)}].contains(number);
    }

    /// One above them all.
    std::int64_t take(const Zone* zone, std::string_view kind, std::int64_t atLeast = 0) {
        auto& taken = taken_[{zone, std::string(kind)}];
        return *taken.insert(taken.empty() ? atLeast : std::max(*taken.rbegin() + 1, atLeast)).first;
    }

    /// With no zone, those of the galaxy.
    std::set<std::int64_t>& switches(const Zone* zone) { return taken_[{zone, "switch"}]; }

    std::optional<std::int64_t> takeSwitch(const Zone* zone, Diagnostics& diagnostics) {
        const auto first = zone ? 0 : firstOfGalaxy;
        for (auto number = first; number < first + switchCount; ++number)
            if (switches(zone).insert(number).second)
                return number;
        diagnostics.error({}, "all {} switches of the {} are in use", switchCount, zone ? "zone" : "galaxy");
        return std::nullopt;
    }

private:
    std::map<std::pair<const Zone*, std::string>, std::set<std::int64_t>> taken_;
};

/// The column that answers one of this way: one that `to` sets, or else one that others of its type do, or
/// else the usual one.
std::string_view answeringColumn(const Level& level, const Placement& to, Way way) {
    auto columns = switchColumns();
    std::erase_if(columns, [&](std::string_view column) {
        return !to.find(column) || wayOf(column) == (way == Way::Watches ? Way::Watches : Way::Turns);
    });
    for (const bool isOwn : {true, false})
        for (const auto& other : level.placements)
            for (const auto column : columns)
                if ((isOwn ? other.id == to.id : other.type == to.type) &&
                    integerField(other, column, -1) >= 0)
                    return column;
    const auto usual = std::ranges::find(columns, way == Way::Watches ? "SW_DEAD" : "SW_APPEAR");
    return usual != columns.end() ? *usual : columns.empty() ? "" : columns.front();
}

std::optional<Edit> linkSwitch(const Level& level, const Placement& from, std::string_view column,
                               const Placement& to, Diagnostics& diagnostics) {
    const auto& stage = stageOf(level);
    const auto answer = answeringColumn(level, to, *wayOf(column));
    if (answer.empty()) {
        diagnostics.error(to.span, "{} has no switch that {} could be linked to", to.type, column);
        return std::nullopt;
    }
    const auto* zone =
        findRow(stage, from.id).zone == findRow(stage, to.id).zone ? findRow(stage, to.id).zone : nullptr;
    const auto reachesBoth = [&](std::int64_t number) { return number >= (zone ? 0 : firstOfGalaxy); };
    std::optional number = integerField(to, answer, -1);
    if (!reachesBoth(*number))
        number = integerField(from, column, -1);
    if (!reachesBoth(*number))
        number = Numbers(stage).takeSwitch(zone, diagnostics);
    return number ? std::optional(Edit{.sets = {{from.id, std::string(column), *number},
                                                {to.id, std::string(answer), *number}}})
                  : std::nullopt;
}

/// Renumbers the links among an edit's additions.
class CopyLinker {
public:
    CopyLinker(const Level& level, Edit& edit, Diagnostics& diagnostics)
        : level_(level), stage_(stageOf(level)), edit_(edit), numbers_(stage_), diagnostics_(diagnostics) {}

    void link() {
        renumberSwitches();
        renumberGroups();
        renumberIds();
    }

private:
    using Uses = std::vector<std::pair<Edit::Add*, std::string_view>>;

    std::int64_t numberIn(const Edit::Add& add, std::string_view column) const {
        return addedInteger(level_, add, column, -1);
    }

    const Zone* zoneOf(const Edit::Add& add) const {
        const auto* named = findZone(stage_, formatValue(addedValue(level_, add, zoneField)));
        return named ? named : &stage_.zones.front();
    }

    static void renumber(const Uses& uses, std::int64_t number) {
        for (const auto& [add, column] : uses)
            setAddedValue(*add, column, number);
    }

    void renumberSwitches() {
        std::map<std::pair<const Zone*, std::int64_t>, Uses> bySwitch;
        for (auto& add : edit_.adds)
            for (const auto column : switchColumns())
                if (const auto number = numberIn(add, column); number >= 0)
                    bySwitch[{number < firstOfGalaxy ? zoneOf(add) : nullptr, number}].emplace_back(&add,
                                                                                                    column);
        std::erase_if(bySwitch, [&](const auto& entry) {
            return numbers_.switches(entry.first.first).insert(entry.first.second).second;
        });
        for (const auto& [key, uses] : bySwitch) {
            // Copies that all wait for one switch, or all turn it, keep to that one.
            const auto differs = [&, first = uses.front()](const auto& use) {
                return use.second != first.second
                           ? wayOf(use.second) != Way::Watches || wayOf(first.second) != Way::Watches
                           : wayOf(use.second) == Way::Either &&
                                 addedValue(level_, *use.first, typeField) !=
                                     addedValue(level_, *first.first, typeField);
            };
            if (const auto number = std::ranges::any_of(uses, differs)
                                        ? numbers_.takeSwitch(key.first, diagnostics_)
                                        : std::nullopt)
                renumber(uses, *number);
        }
    }

    void renumberGroups() {
        std::map<std::pair<const Zone*, std::int64_t>, Uses> byGroup;
        for (auto& add : edit_.adds)
            if (const auto number = numberIn(add, groupColumn); number >= 0)
                byGroup[{zoneOf(add), number}].emplace_back(&add, groupColumn);
        for (const auto& [key, uses] : byGroup)
            if (uses.size() > 1 && numbers_.isTaken(key.first, groupColumn, key.second))
                renumber(uses, numbers_.take(key.first, groupColumn));
    }

    void renumberIds() {
        using Key = std::tuple<const Zone*, std::string, std::int64_t>;
        std::map<Key, Uses> owners;
        std::map<Key, Uses> users;
        std::map<std::string, std::int64_t> highest;
        for (auto& add : edit_.adds) {
            const bool isPoint = formatValue(addedValue(level_, add, typeField)) == railPointType;
            const auto column = isPoint ? railField : "l_id";
            const auto table =
                isPoint ? std::string(railPointTable) : formatValue(addedValue(level_, add, tableField));
            highest[table] = std::max(highest[table], numberIn(add, column));
            owners[{zoneOf(add), table, numberIn(add, column)}].emplace_back(&add, column);
            for (const auto& reference : references)
                if (const auto id = numberIn(add, reference.column); id >= 0)
                    users[{zoneOf(add), std::string(reference.table), id}].emplace_back(&add,
                                                                                        reference.column);
        }
        for (const auto& [key, uses] : users) {
            const auto& [zone, table, id] = key;
            if (!owners.contains(key) || !numbers_.isTaken(zone, table, id) ||
                (table == railPointTable && !makeNewRail(owners[key])))
                continue;

            const auto fresh = numbers_.take(zone, table, highest[table] + 1);
            renumber(owners[key], fresh);
            renumber(uses, fresh);
        }
    }

    /// Copies of some of a rail's points go into that rail. Copies of them all become pasted points, which
    /// make another.
    bool makeNewRail(const Uses& points) const {
        if (const auto original = points.front().first->copyOf;
            original && points.size() != findRow(stage_, *original).table->table->rows.size())
            return false;
        for (const auto& [add, column] : points) {
            if (!add->copyOf)
                continue;
            for (const auto& field : level_.find(*add->copyOf)->fields)
                if (field.span.file || field.name == typeField)
                    setAddedValue(*add, field.name, addedValue(level_, *add, field.name));
            add->copyOf.reset();
        }
        return true;
    }

    const Level& level_;
    const Stage& stage_;
    Edit& edit_;
    Numbers numbers_;
    Diagnostics& diagnostics_;
};

} // namespace

bool isLinkColumn(std::string_view column) {
    return wayOf(column) || column == groupColumn || findReference(column);
}

std::vector<Link> linksOf(const Stage& stage) {
    auto links = switchLinks(stage);
    const auto rows = linkableRows(stage);
    std::multimap<std::tuple<const Zone*, std::string_view, std::int64_t>, const RowOf*> byId;
    for (const auto& row : rows) {
        const std::tuple key(row.zone, std::string_view(row.table->name), idOf(row));
        // A link finds the first in its scenario, so one that adds no scenario would only slow the search.
        auto unseen = idOf(row) < 0 ? 0 : row.scenarios();
        for (auto [earlier, end] = byId.equal_range(key); earlier != end; ++earlier)
            unseen &= ~earlier->second->scenarios();
        if (unseen != 0)
            byId.emplace(key, &row);
    }
    std::map<std::pair<const Zone*, std::int64_t>, PlacementId> firstOfGroup;
    for (const auto& row : rows) {
        for (const auto& [column, table, label] : references) {
            const auto id = integerIn(row, column);
            const auto [first, last] = byId.equal_range({row.zone, table, id});
            const auto to = std::find_if(first, last, [&](const auto& entry) {
                return (entry.second->scenarios() & row.scenarios()) != 0;
            });
            if (id >= 0 && to != last && to->second != &row)
                links.push_back({row.id(), to->second->id(),
                                 column == railColumn ? fmt::format("Rail {}", id) : std::string(label),
                                 std::string(column)});
        }
        if (const auto group = integerIn(row, groupColumn); group >= 0)
            if (const auto [first, isNew] = firstOfGroup.try_emplace({row.zone, group}, row.id()); !isNew)
                links.push_back(
                    {row.id(), first->second, fmt::format("Group {}", group), std::string(groupColumn)});
    }
    return links;
}

std::optional<Edit> linkRows(const Level& level, const Placement& from, std::string_view column,
                             const Placement& to, Diagnostics& diagnostics) {
    const auto& stage = stageOf(level);
    const auto target = findRow(stage, to.id);
    const auto* reference = findReference(column);
    if (!isLinkColumn(column) || !from.find(column))
        diagnostics.error(from.span, "{} has no link named {}", from.type, column);
    else if (from.id == to.id)
        diagnostics.error(from.span, "{} cannot be linked to itself", from.type);
    else if (wayOf(column))
        return linkSwitch(level, from, column, to, diagnostics);
    else if (target.zone != findRow(stage, from.id).zone)
        diagnostics.error(to.span, "{} reaches only what is in the same zone", column);
    else if (reference ? target.table->name != reference->table : !to.find(column))
        diagnostics.error(to.span, "{} cannot name {}; choose {}", column, to.type,
                          !reference             ? "an object that has a GroupId"
                          : column == railColumn ? "a point of a rail"
                                                 : fmt::format("a row of {}", reference->table));
    else {
        Edit edit;
        auto number = reference ? idOf(target) : integerField(to, column, -1);
        if (number < 0) {
            number = Numbers(stage).take(target.zone, reference ? reference->table : column);
            edit.sets.push_back({to.id,
                                 std::string(!reference             ? column
                                             : column == railColumn ? railField
                                                                    : "l_id"),
                                 number});
        }
        edit.sets.push_back({from.id, std::string(column), number});
        return edit;
    }
    return std::nullopt;
}

Edit withCopiesLinked(const Level& level, Edit edit, Diagnostics& diagnostics) {
    if (edit.adds.size() > 1)
        CopyLinker(level, edit, diagnostics).link();
    return edit;
}

} // namespace diorama::galaxy
