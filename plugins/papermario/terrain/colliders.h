// The map's colliders in play. Scripts change their flags, and move them with the models that they follow.
#pragma once

#include "plugins/papermario/runtime/registry.h"

namespace diorama::papermario {

void startTerrain(Host& host);
void addTerrainCalls(Registry& registry);
/// 0 for an entity, or for none.
std::uint32_t colliderFlags(Host& host, std::int32_t collider);
/// The colliders that follow a model, where they are now, and a stand-in floor. Null if there are none.
SharedMesh movedColliders(const View& view);

} // namespace diorama::papermario
