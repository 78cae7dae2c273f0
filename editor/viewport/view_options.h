#pragma once

#include <cstdint>

namespace diorama::editor {

enum class Tool : std::uint8_t { Select, Move, Rotate, Scale, Shapes, Brush, Rectangle, Fill, Eraser };

inline bool paintsTiles(Tool tool) {
    return tool >= Tool::Brush;
}

struct ViewOptions {
    Tool tool = Tool::Select;
    double gridSize = 1;
    bool snaps = true;
    /// The move tool's arrows follow the object, not the world.
    bool isLocal = false;
    /// As in Blender and Godot; Shift then pans.
    bool middleOrbits = false;
    bool showsGrid = false;
    bool showsCollision = false;
    bool showsShapes = true;
    bool showsScreen = false;
    /// In play, dragging and placing change the run and not the level.
    bool touchesRun = false;
};

} // namespace diorama::editor
