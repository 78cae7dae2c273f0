// The map's models in play, which scripts move and hide.
#pragma once

#include "plugins/papermario/runtime/registry.h"

namespace diorama::papermario {

void startScenery(Host& host);
void addSceneryCalls(Registry& registry);
/// What the colliders that follow this model are multiplied by.
glm::mat4 modelMatrix(Host& host, std::int32_t model);
/// The models that are hidden, or no longer where the map has them, and a stand-in floor. They have no ids
/// yet.
std::vector<LiveObject> changedScenery(const View& view);

} // namespace diorama::papermario
