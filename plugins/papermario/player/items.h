// Items that scripts leave lying in the map.
#pragma once

#include "plugins/papermario/runtime/registry.h"

namespace diorama::papermario {

void startItems(Host& host);
/// The stand-in picks up what it touches.
void updateItems(Host& host);
void addItemCalls(Registry& registry);
/// They have no ids yet.
std::vector<LiveObject> lyingItems(const View& view);

} // namespace diorama::papermario
