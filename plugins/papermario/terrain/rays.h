#pragma once

#include "plugins/papermario/runtime/world.h"

namespace diorama::papermario {

struct Ray {
    Vec3f from;
    /// Of unit length.
    Vec3f direction;
    float length;
};

struct Hit {
    /// A collider's id, or an entity's slot with `entityColliderBit`.
    std::int32_t collider;
    float depth;
    Vec3f point;
    Vec3f normal;
};

/// The nearest hit on the map's colliders, passing through those that share a flag with `channel`.
std::optional<Hit> castAtColliders(Host& host, std::uint32_t channel, const Ray& ray);
/// The same, and on entities' boxes unless the channel has `collider_flag::ignoreEntities`.
std::optional<Hit> castRay(Host& host, std::uint32_t channel, const Ray& ray);

} // namespace diorama::papermario
