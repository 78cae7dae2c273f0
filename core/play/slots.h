// For an engine whose objects live in a fixed pool. The state of a slot has the members `live` and `id`.
#pragma once

#include "core/play/frame.h"

#include <algorithm>

namespace diorama {

/// Ordered by id.
template <class Slot>
std::vector<Slot> liveSlotsIn(const auto& states) {
    std::vector<Slot> slots;
    for (std::size_t slot = 0; slot < states.size(); ++slot)
        if (states[slot].live)
            slots.push_back(static_cast<Slot>(slot));
    std::ranges::sort(slots, {}, [&](Slot slot) { return states[slot].id; });
    return slots;
}

/// As `Runtime::objects` gives them.
std::vector<ObjectId> liveIdsIn(const auto& states) {
    std::vector<ObjectId> ids;
    for (const auto& state : states)
        if (state.live)
            ids.push_back(state.id);
    std::ranges::sort(ids);
    return ids;
}

/// Empty if that object is gone.
template <class Slot>
std::optional<Slot> findLiveSlot(const auto& states, ObjectId id) {
    const auto found =
        std::ranges::find_if(states, [&](const auto& state) { return state.live && state.id == id; });
    return found == states.end() ? std::nullopt : std::optional(static_cast<Slot>(found - states.begin()));
}

} // namespace diorama
