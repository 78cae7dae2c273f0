// All that the rest of the runtime asks of the entity system.
#pragma once

#include "plugins/papermario/runtime/registry.h"
#include "plugins/papermario/terrain/rays.h"

namespace diorama::papermario {

/// Its callables, functions and library sources.
void addEntityCalls(Registry& registry);
/// Before frame 1: allocates `World::entities`.
void startEntities(Host& host);
/// The last stage of a frame.
void updateEntities(Host& host);

struct LiveEntity {
    ObjectId id = 0;
    /// In `Ram::entities`.
    int slot = 0;
};
std::vector<LiveEntity> liveEntities(const View& view);
LiveObject describeEntity(const View& view, const LiveEntity& entity);

/// The nearest hit on a solid entity's box.
std::optional<Hit> castAtEntities(Host& host, const Ray& ray);

} // namespace diorama::papermario
