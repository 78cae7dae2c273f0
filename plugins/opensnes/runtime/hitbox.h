#pragma once

#include "plugins/opensnes/runtime/build.h"
#include "plugins/opensnes/runtime/world.h"

namespace diorama::opensnes {

/// An object's box, relative to its position, with the way back to each of its four numbers.
Shape hitboxOf(const Build& build, const World& world, const c::MemoryView& memory, Slot slot);

} // namespace diorama::opensnes
