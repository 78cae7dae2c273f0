#include "plugins/srb2/actions/actions.h"

#include "core/base/text.h"
#include "plugins/srb2/actions/act.h"

namespace diorama::srb2 {
namespace {

/// By lower-case name.
const std::map<std::string, NamedAction>& allActions() {
    static const auto all = [] {
        std::map<std::string, NamedAction> byName;
        for (const auto table :
             {logicActions(), motionActions(), chaseActions(), shotActions(), spawnActions(), itemActions(),
              flickyActions(), flyerActions(), walkerActions()})
            for (const auto& action : table)
                byName.emplace(toLower(action.name), action);
        return byName;
    }();
    return all;
}

} // namespace

Action findAction(std::string_view name) {
    const auto found = allActions().find(toLower(name));
    return found == allActions().end() ? nullptr : found->second.run;
}

bool actionRuns(std::string_view name) {
    return findAction(name) != nullptr;
}

std::vector<std::string_view> runningActions() {
    std::vector<std::string_view> names;
    for (const auto& entry : allActions())
        names.push_back(entry.second.name);
    return names;
}

} // namespace diorama::srb2
