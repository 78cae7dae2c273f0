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
    /// In degrees.
    Vec3 rotation{};
    std::vector<Model> models;
    /// False while the game hides it.
    bool visible = true;
    std::vector<Billboard> billboards;
    /// The name of its state, nerve or action.
    std::string state;
    /// Shown over it.
    std::string speech;
    /// The engine's list or category that it is on.
    std::string list;
    /// The object that made it, which may be gone.
    std::optional<ObjectId> spawner;
};

struct Viewpoint {
    Vec3 eye{};
    Vec3 target{};
    /// Empty for the engine's vertical axis.
    std::optional<Vec3> up;
};

/// A question that play waits on. The answer is input, so it is recorded like any other.
struct Prompt {
    std::string text;
    /// Each answer's label, and the index of the button in `Description::buttons` that gives it.
    std::vector<NamedValue> answers;
};

/// A moment of play, as a viewport needs it.
struct Frame {
    /// Ordered by id.
    std::vector<LiveObject> objects;
    std::size_t poolSize = 0;
    /// These two are in level coordinates. Later sprites draw over earlier ones.
    std::vector<Sprite> sprites;
    std::vector<Shape> cameraShapes;
    /// The follow camera, in three dimensions.
    std::optional<Viewpoint> viewpoint;
    /// The objects' own surfaces, in level coordinates. May be null.
    SharedMesh movingCollision;
    /// Lines for the overlay, such as the player's health, and what is only approximate.
    std::vector<Field> status;
    std::optional<Prompt> prompt;
    /// Beside the pool.
    std::vector<Budget> budgets;
};

} // namespace diorama
