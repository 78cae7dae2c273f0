#pragma once

#include <cstdint>

namespace diorama::editor {

enum class Tool : std::uint8_t { Select, Move, Shapes };

struct ViewOptions {
    Tool tool = Tool::Select;
    double gridSize = 1;
    bool snaps = true;
    bool showsGrid = false;
    bool showsCollision = false;
    bool showsShapes = true;
    bool showsScreen = false;
};

} // namespace diorama::editor
