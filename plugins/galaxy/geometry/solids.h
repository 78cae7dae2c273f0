// Spheres and rays against KCL collision that stands somewhere in the level.
#pragma once

#include "exporters/kcl/kcl.h"
#include "plugins/galaxy/geometry/maths.h"

#include <span>

namespace diorama::galaxy {

struct Solid {
    const kcl::Collision* collision = nullptr;
    /// Its scale is the same along each axis.
    Transform place;
    /// The caller's name for it.
    std::int32_t index = 0;
};

struct Contact {
    std::int32_t solid = 0;
    Vec3f normal{};
    Vec3f point{};
    /// For a sphere, how far it has sunk in. For a ray, how much of its length lies before the hit, up to 1.
    float depth = 0;
};

/// Appends to `contacts`, until that holds `room`.
void touchSphere(std::span<const Solid> solids, const Vec3f& centre, float radius, std::size_t room,
                 std::vector<Contact>& contacts);

/// The first front of a triangle that it meets.
std::optional<Contact> castRay(std::span<const Solid> solids, const Vec3f& from, const Vec3f& along);

struct Sweep {
    Vec3f moved{};
    /// The part of that which the contacts caused.
    Vec3f push{};
    std::vector<Contact> contacts;
};

/// Moves a sphere as the game's binder does.
Sweep sweepSphere(std::span<const Solid> solids, const Vec3f& centre, float radius, const Vec3f& velocity,
                  std::size_t room);

} // namespace diorama::galaxy
