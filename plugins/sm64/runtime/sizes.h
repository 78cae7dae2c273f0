// Sets the sizes of an object's cylinders, and remembers which numbers gave them.
#pragma once

#include "plugins/sm64/runtime/world.h"

namespace diorama::sm64 {

constexpr std::array<float, sizeCount> defaultSizes{50, 100, 0, 0, 0};

inline GuestPtr<float> addressOf(GuestPtr<Object> object, Size size) {
    return GuestPtr<float>{static_cast<c::Address>(object.address + offsetof(Object, hitboxRadius))} +
           static_cast<int>(size);
}

/// The number at `source.address`, unscaled.
int numberAt(const c::MemoryView& memory, const SizeSource& source);
void setSize(World& world, c::Memory& memory, GuestPtr<Object> object, Size size, SizeSource source);
/// Null if nothing has set the size, or C has set it since.
const SizeSource* sourceOf(const World& world, const c::MemoryView& memory, Slot slot, Size size);
/// After a reload has changed the numbers.
void refreshSizes(World& world, c::Memory& memory);

} // namespace diorama::sm64
