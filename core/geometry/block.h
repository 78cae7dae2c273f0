#pragma once

#include "core/geometry/mesh.h"

#include <optional>

namespace diorama {

enum class BlockKind : std::uint8_t {
    Box,
    Ramp, ///< rises along z
    Sphere,
};

/// A simple solid, for trying out a level before it is modelled. y is up.
struct Block {
    BlockKind kind = BlockKind::Box;
    /// The middle of its underside.
    Vec3 position{};
    Vec3 size{1};
    /// In degrees, about y.
    double yaw = 0;
    /// In a level that has areas. Empty for the one where the player starts.
    std::optional<int> area;

    bool operator==(const Block&) const = default;
};

/// A closed surface, anticlockwise from outside.
std::vector<Triangle> trianglesOf(const Block& block);

} // namespace diorama
