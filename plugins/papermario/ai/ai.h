// The wandering, patrolling and guarding enemies. Each is a callable that blocks for ever.
#pragma once

#include "plugins/papermario/runtime/registry.h"

namespace diorama::papermario {

void addAiCalls(Registry& registry);
/// What the script is doing if it is in one of them or in an AI of the map's own, such as "chase". Otherwise
/// empty.
std::string aiStateName(const View& view, const Evt& script);

} // namespace diorama::papermario
