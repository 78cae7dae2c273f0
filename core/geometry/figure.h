#pragma once

#include "core/geometry/mesh.h"

namespace diorama {

/// A plain stand-in for a model that only the game has.
enum class Figure : std::uint8_t { Creature, Gem, Pot };

/// It is 1 each way, stands on the origin with y up, and faces +z.
SharedMesh meshOf(Figure figure);

} // namespace diorama
