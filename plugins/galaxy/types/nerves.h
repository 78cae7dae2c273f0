#pragma once

#include "core/level/level.h"
#include "core/level/state_graph.h"

namespace diorama::galaxy {

/// The nerves that the class's code can enter, named as their classes are.
StateGraph stateGraphOf(const Level& level, const ObjectType& type, const FileReader& files);

} // namespace diorama::galaxy
