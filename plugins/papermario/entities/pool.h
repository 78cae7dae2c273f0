// The list of entities, and their scripts.
#pragma once

#include "plugins/papermario/entities/entities.h"

namespace diorama::papermario {

/// What the game does not keep in `Entity`.
struct EntityPool {
    struct Slot {
        bool isLive;
        bool hasShadow;
        ObjectId id;
        /// The game reads the freed script to learn that it has ended.
        std::int32_t boundScriptId;
        /// The call of `MakeEntity` that made it, or 0.
        Address maker;
        /// The object that made it, or 0.
        ObjectId spawner;
    };
    std::array<Slot, maxEntities> slots;
    /// What `AssignScript` and the like act on; -1 for none.
    std::int32_t lastMade;
};

EntityPool& poolOf(Host& host);

/// Gives its slot, or -1 if the list is full. Its extra arguments are in `Ram::entityArguments`.
std::int32_t createEntity(Host& host, GuestPtr<EntityBlueprint> blueprint, const Vec3i& position,
                          std::int32_t yaw, Address maker);
void deleteEntity(Host& host, std::size_t slot);

/// Until it sets a callback or ends.
void runEntityScript(Host& host, Entity& entity);
void setEntityScript(Entity& entity, Address script);
/// False if none is assigned.
bool requestBoundScript(Entity& entity);

} // namespace diorama::papermario
