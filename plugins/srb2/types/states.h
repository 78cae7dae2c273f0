#pragma once

#include "core/level/level.h"
#include "core/level/state_graph.h"

namespace diorama::srb2 {

/// The states that the type names, and all that `Next` and the actions lead to from those.
StateGraph stateGraphOf(const Level& level, const ObjectType& type);

} // namespace diorama::srb2
