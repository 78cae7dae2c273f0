// The values of `oAction` that a behaviour's own C gives a meaning.
#pragma once

#include "core/c/written/state_tracer.h"
#include "core/level/level.h"

namespace diorama::sm64 {

/// By the name of each of the level's scripts that has actions.
std::map<std::string, c::StateMachine, std::less<>> actionsOfScripts(const Level& level,
                                                                     const FileReader& files);

StateGraph stateGraphOf(const Level& level, const ObjectType& type, const FileReader& files);

} // namespace diorama::sm64
