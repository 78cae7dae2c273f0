#pragma once

#include "core/level/level.h"

namespace diorama {

/// Counts a run's objects from 0 as they are created.
using ObjectId = std::uint32_t;

struct LiveObject {
    ObjectId id = 0;
    /// Empty if another object or the script made it.
    std::optional<PlacementId> placement;
    std::string type;
    Vec3 position{};
    /// False while the engine skips it.
    bool active = true;
    /// Relative to `position`.
    std::vector<Shape> shapes;
};

/// A moment of play, as a viewport needs it.
struct Frame {
    /// Ordered by id.
    std::vector<LiveObject> objects;
    std::size_t poolSize = 0;
    /// These two are in level coordinates. Later sprites draw over earlier ones.
    std::vector<Sprite> sprites;
    std::vector<Shape> cameraShapes;
};

} // namespace diorama
