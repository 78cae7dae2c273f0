// What the runtime needs of a map's files. `Level::native` holds a `std::shared_ptr<const Reading>`.
#pragma once

#include "core/level/level.h"

namespace diorama::papermario {

struct Collider {
    struct Face {
        /// Whole numbers that fit 16 bits, anticlockwise as seen from the front.
        Triangle corners{};
        bool isOneSided = true;
    };
    std::string name;
    std::uint32_t flags = 0;
    std::vector<Face> faces;
};

struct Reading {
    /// A collider's id is its index. Never null.
    std::shared_ptr<const std::vector<Collider>> colliders = std::make_shared<std::vector<Collider>>();
    /// By `c::Global::key` and offset: each `NpcData` record, and the opcode of each `Call(MakeEntity, ...)`.
    std::map<std::pair<std::string, std::uint32_t>, PlacementId> placements;
    /// By `ObjectType::key`.
    std::map<std::string, SharedMesh, std::less<>> models;
};

std::shared_ptr<const Reading> readingOf(const Level& level);

/// The picture of an NPC of this type, at this height. `type` is empty for one that has no settings, and
/// "player" or "partner" for those. Empty if there is no picture.
std::optional<Billboard> billboardFor(const Reading& reading, std::string_view type, double height);

} // namespace diorama::papermario
