// What a level script sets up before its first `CALL`.
#pragma once

#include "core/c/vm/memory.h"
#include "plugins/sm64/runtime/build.h"
#include "plugins/sm64/runtime/structs.h"

namespace diorama::sm64 {

struct Spawn {
    /// The address of its command.
    c::Address placedBy = 0;
    c::Address behavior = 0;
    std::uint32_t parameter = 0;
    std::uint8_t model = 0;
    Vec3s position{}, angles{};
};

struct AreaPlan {
    c::Address collision = 0, rooms = 0, macroObjects = 0;
    /// Those of the act, in the order of execution.
    std::vector<Spawn> objects;
};

struct LevelPlan {
    std::map<int, AreaPlan> areas;
    Spawn mario{.parameter = 1, .model = 1};
    /// Empty if there is no `MARIO_POS`.
    std::optional<int> startArea;
    /// The script where it began; no file if the project has none.
    Span entry;
};

/// Throws a `Halt`.
LevelPlan runLevelScript(const Build& build, const c::MemoryView& memory);

} // namespace diorama::sm64
