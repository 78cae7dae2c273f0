#include "plugins/galaxy/checks/checks.h"

#include "core/base/words.h"
#include "plugins/galaxy/files/read.h"
#include "plugins/galaxy/files/switches.h"
#include "plugins/galaxy/files/table_kinds.h"
#include "plugins/galaxy/files/whole_number.h"

#include <algorithm>

namespace diorama::galaxy {
namespace {

template <class... Args>
Diagnostic& warn(Diagnostics& diagnostics, const RowOf& row, std::string_view column,
                 fmt::format_string<Args...> text, Args&&... args) {
    const auto& table = *row.table->table;
    const auto index = table.find(column);
    auto& warning = diagnostics.warning(index ? table.spanOf(row.row, *index) : table.spanOf(row.row), text,
                                        std::forward<Args>(args)...);
    warning.placement = row.id();
    warning.field = fieldOf(column, row.table->name);
    return warning;
}

void checkRailOf(const RowOf& row, Diagnostics& diagnostics) {
    const double id = row.number("CommonPath_ID", -1);
    const auto rail = row.zone->findRail(id);
    const auto& points = rail ? row.zone->railPoints[*rail].table : nullptr;
    const auto name = row.text("name");
    if (id >= 0 && !rail)
        warn(diagnostics, row, "CommonPath_ID",
             "{} follows rail {}, which its zone does not have; draw it or set -1", name, id)
            .fix = Fix{"Take it off the rail", {{"CommonPath_ID", "-1"}}};
    else if (rail && (!points || points->rows.size() < 2))
        warn(diagnostics, row, "CommonPath_ID", "{} follows rail {}, which has fewer than two points", name,
             id);
    else if (id < 0 && name == "GlobalWireGravity")
        warn(diagnostics, row, "CommonPath_ID", "{} needs a rail to pull toward", name);
}

void checkRails(const Zone& zone, Diagnostics& diagnostics) {
    for (const auto& points : zone.railPoints) {
        const auto& rails = *zone.rails;
        const auto row = points.layer;
        const double id = rails.number(row, "l_id", -1);
        const auto count = static_cast<double>(points.table ? points.table->rows.size() : 0);
        if (const auto first = zone.findRail(id); first && *first != row)
            diagnostics
                .warning(rails.spanOf(row), "two rails have the link id {}; the game finds only the first",
                         id)
                .notes.push_back({rails.spanOf(*first), "this is the first"});
        if (!points.table)
            diagnostics.warning(rails.spanOf(row), "rail {} has no table {}.{}", id, railPointTable, row);
        else if (const double said = rails.number(row, "num_pnt", count); said != count)
            diagnostics.warning(rails.spanOf(row), "rail {} says that it has {}, but has {}", id,
                                counted(wholeNumber(said), "point"), count);
    }
}

void checkSwitch(std::span<const SwitchUse> uses, Diagnostics& diagnostics) {
    std::uint32_t provided = 0;
    for (const auto& use : uses)
        provided |= use.way != SwitchUse::Way::Watches ? use.row.scenarios() : 0;
    for (const auto& use : uses) {
        const bool isProvided = (provided & use.row.scenarios()) != 0;
        if (!use.isValid())
            warn(diagnostics, use.row, use.column,
                 "{} is {}, but switches go from 0 to 127 and from 1000 to 1127", use.column, use.number);
        else if (!isProvided && use.row.scenarios() != 0)
            warn(diagnostics, use.row, use.column, "{} waits on switch {} ({}), which nothing turns on",
                 use.row.text("name"), use.number, use.column);
    }
}

/// Rows of layers that are never on together may share one.
void checkIds(std::span<const RowOf> rows, Diagnostics& diagnostics) {
    std::map<std::tuple<const Zone*, std::string_view, double>, std::vector<RowOf>> byId;
    double highest = 0;
    for (const auto& row : rows)
        highest = std::max({highest, row.number("l_id", 0), row.number("MarioNo", 0)});
    for (const auto& row : rows) {
        const auto* column = row.table->name == "StartInfo" ? "MarioNo" : "l_id";
        const double id = row.number(column, -1);
        if (id < 0 || row.scenarios() == 0)
            continue;
        auto& earlier = byId[{row.zone, row.table->name, id}];
        const auto clash = std::ranges::find_if(
            earlier, [&](const RowOf& other) { return (other.scenarios() & row.scenarios()) != 0; });
        if (clash == earlier.end()) {
            earlier.push_back(row);
            continue;
        }
        auto& warning = warn(diagnostics, row, column,
                             "{} has the link id {} ({}), as {} has; a link finds only one of them",
                             row.text("name"), id, column, clash->text("name"));
        warning.notes.push_back({clash->table->table->spanOf(clash->row), "this is the other"});
        warning.fix = Fix{"Give it a free id", {{column, fmt::format("{}", ++highest)}}};
    }
}

} // namespace

void checkStage(const Level& level, Diagnostics& diagnostics) {
    const auto& stage = stageOf(level);
    for (const auto& [file, table] : stage.tables)
        if (table)
            diagnostics.append(table->warnings);
    const auto rows = placedRows(stage);
    for (const auto& row : rows) {
        checkRailOf(row, diagnostics);
        if (row.table->name == zoneTable && !findZone(stage, row.text("name")))
            warn(diagnostics, row, "name",
                 "the zone {} is not among the level's files, so its objects are not shown",
                 row.text("name"));
    }
    for (const auto& zone : stage.zones)
        checkRails(zone, diagnostics);
    for (const auto& uses : switchUses(stage))
        checkSwitch(uses, diagnostics);
    checkIds(rows, diagnostics);
}

} // namespace diorama::galaxy
