#include "plugins/papermario/files/limits.h"

#include "plugins/papermario/runtime/constants.h"

#include <algorithm>

namespace diorama::papermario {

int entitiesMadeBy(const Script& script) {
    struct Block {
        int branch = 0;
        int most = 0;
    };
    std::vector<Block> open(1);
    const auto close = [&] {
        const auto [branch, most] = open.back();
        open.pop_back();
        open.back().branch += std::max(branch, most);
    };
    for (const auto& instruction : script.instructions) {
        const bool isCase = instruction.opcode >= static_cast<int>(Op::CaseEq) &&
                            instruction.opcode <= static_cast<int>(Op::CaseRange);
        if (instruction.nesting() > 0)
            open.emplace_back();
        else if (instruction.nesting() < 0 && open.size() > 1)
            close();
        else if (isCase || instruction.is(Op::Else))
            open.back() = {0, std::max(open.back().branch, open.back().most)};
        open.back().branch += instruction.callee() == "MakeEntity" ? 1 : 0;
    }
    while (open.size() > 1)
        close();
    return open.front().branch;
}

std::vector<Budget> budgetsOf(const Contents& contents) {
    Budget groups{"NPC list", 0, mostGroups, "groups"};
    Budget npcs{"placed NPCs", 0, mostNpcs, "NPCs"};
    Budget entities{"placed entities", 0, mostEntities, "entities"};
    std::map<const c::WrittenVariable*, std::pair<std::int64_t, std::int64_t>> byList;
    for (const auto& group : contents.groups) {
        auto& [groupCount, npcCount] = byList[group.entry.variable];
        groups.used = std::max(groups.used, ++groupCount);
        npcs.used = std::max(npcs.used, npcCount += std::ssize(group.members));
    }
    for (const auto& file : contents.sources.files)
        for (const auto& script : file->scripts)
            entities.used = std::max<std::int64_t>(entities.used, entitiesMadeBy(script));
    return {groups, npcs, entities};
}

} // namespace diorama::papermario
