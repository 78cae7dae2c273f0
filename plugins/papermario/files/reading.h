// What the runtime needs of a map's files. `Level::native` holds a `std::shared_ptr<const Reading>`.
#pragma once

#include "core/level/level.h"

#include <glm/mat4x4.hpp>

namespace diorama::papermario {

struct Contents;
struct Ground;

struct Collider {
    struct Face {
        /// Whole numbers that fit 16 bits, anticlockwise as seen from the front.
        Triangle corners{};
        bool isOneSided = true;
    };
    std::string name;
    std::uint32_t flags = 0;
    std::vector<Face> faces;
    /// The preview's own, for a map whose collision is absent.
    bool isStandIn = false;
};

/// A piece of scenery, or a group of them.
struct MapModel {
    std::int32_t id = 0;
    std::string name;
    /// With `place` applied. Null for a group.
    SharedMesh mesh;
    glm::dmat4 place{1};
    /// The ids of those that hold it.
    std::vector<std::int32_t> groups;
};

/// A user's picture of an NPC.
struct Portrait {
    Bytes source;
    /// Null if it could not be read.
    std::shared_ptr<const std::vector<Picture>> views;
};

struct Reading {
    /// Whether the map is read with a checkout's headers.
    bool isInCheckout = false;
    /// A collider's id is its index. Never null.
    std::shared_ptr<const std::vector<Collider>> colliders = std::make_shared<std::vector<Collider>>();
    /// Never null.
    std::shared_ptr<const std::vector<MapModel>> scenery = std::make_shared<std::vector<MapModel>>();
    /// By `c::Global::key` and offset: each `NpcData` record, and the opcode of each `Call(MakeEntity, ...)`.
    std::map<std::pair<std::string, std::uint32_t>, PlacementId> placements;
    /// By `ObjectType::key`.
    std::map<std::string, SharedMesh, std::less<>> models;
    std::map<std::string, Portrait, std::less<>> portraits;
    std::shared_ptr<const Contents> contents;
    std::shared_ptr<const Ground> ground;
};

std::shared_ptr<const Reading> readingOf(const Level& level);

/// The picture of an NPC of this type, at this height. `type` is empty for one that has no settings, and
/// "player" or "partner" for those. Empty if there is no picture.
std::optional<Billboard> billboardFor(const Reading& reading, std::string_view type, double height);

} // namespace diorama::papermario
