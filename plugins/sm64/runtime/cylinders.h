#pragma once

#include "plugins/sm64/runtime/build.h"
#include "plugins/sm64/runtime/world.h"

namespace diorama::sm64 {

/// The names of the dimensions, by `Size`.
constexpr std::array<std::string_view, sizeCount> sizeNames{"hitboxRadius", "hitboxHeight", "hurtboxRadius",
                                                            "hurtboxHeight", "hitboxDownOffset"};

/// The hitbox and the hurtbox, where they matter. Their sizes lead back to the numbers that set them.
std::vector<Shape> cylindersOf(const Build& build, const World& world, const c::MemoryView& memory,
                               Slot slot);

} // namespace diorama::sm64
