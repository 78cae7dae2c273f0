// All that changes in play.
#pragma once

#include "core/c/vm/value.h"
#include "core/play/arena.h"

namespace diorama::orchard {

/// As `Object` in orchard.h.
struct Object {
    std::int32_t x, y, speed, isAlive, timer;

    bool operator==(const Object&) const = default;
};

/// The game's code works on the objects, so they lie in its memory: one for each placement, in order.
constexpr c::GuestPtr<Object> objectTable{0x10000};

/// The root of the arena.
struct World {
    Arena::Offset machine = 0;
    std::uint32_t score = 0;
};

} // namespace diorama::orchard
