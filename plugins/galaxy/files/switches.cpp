#include "plugins/galaxy/files/switches.h"

#include "plugins/galaxy/files/table_kinds.h"

#include <algorithm>

namespace diorama::galaxy {
namespace {

using Way = SwitchUse::Way;
constexpr std::array<std::pair<std::string_view, Way>, 7> columns{{{"SW_DEAD", Way::Turns},
                                                                   {"SW_A", Way::Either},
                                                                   {"SW_B", Way::Either},
                                                                   {"SW_APPEAR", Way::Watches},
                                                                   {"SW_SLEEP", Way::Watches},
                                                                   {"SW_AWAKE", Way::Watches},
                                                                   {"SW_PARAM", Way::Watches}}};

} // namespace

std::optional<Way> wayOf(std::string_view column) {
    for (const auto& [name, way] : columns)
        if (name == column)
            return way;
    return std::nullopt;
}

std::vector<std::string_view> switchColumns() {
    std::vector<std::string_view> names;
    for (const auto& [name, way] : columns)
        names.push_back(name);
    return names;
}

std::vector<std::vector<SwitchUse>> switchUses(const Stage& stage) {
    constexpr int firstOfGalaxy = 1000;
    std::map<std::pair<const Zone*, int>, std::vector<SwitchUse>> bySwitch;
    for (const auto& row : placedRows(stage)) {
        const bool onlyWatches = row.table->name == gravityTable || row.table->name == "CameraCubeInfo";
        for (const auto& [column, way] : columns)
            if (const auto number = static_cast<int>(std::clamp(row.number(column, -1), -1e9, 1e9));
                number != -1)
                bySwitch[{number < firstOfGalaxy ? row.zone : nullptr, number}].push_back(
                    {row, column, number, onlyWatches ? Way::Watches : way});
    }
    std::vector<std::vector<SwitchUse>> all;
    for (auto& [key, uses] : bySwitch) {
        std::ranges::stable_sort(uses, {},
                                 [](const SwitchUse& use) { return std::pair(use.way, use.column); });
        all.push_back(std::move(uses));
    }
    return all;
}

std::vector<Link> switchLinks(const Stage& stage) {
    std::vector<Link> links;
    for (const auto& uses : switchUses(stage)) {
        // Each is joined to one at the other end, so that a switch with many users makes no web.
        const auto& source = uses.front();
        const auto& sink = uses.back();
        for (const auto& use : std::span(uses).subspan(1)) {
            const bool turnsToo = use.column == source.column && sink.column != source.column;
            const auto& from = turnsToo ? use : source;
            const auto& to = turnsToo ? sink : use;
            if (from.row.id() != to.row.id())
                links.push_back({from.row.id(), to.row.id(),
                                 fmt::format("Switch {}: {} to {}", use.number, from.column, to.column),
                                 std::string(from.column)});
        }
    }
    return links;
}

} // namespace diorama::galaxy
