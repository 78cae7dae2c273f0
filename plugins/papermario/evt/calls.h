#pragma once

#include "plugins/papermario/runtime/registry.h"

namespace diorama::papermario {

/// The game's arithmetic, its heap, and what C can do with scripts.
void addScriptCalls(Registry& registry);
void addTriggerCalls(Registry& registry);

} // namespace diorama::papermario
