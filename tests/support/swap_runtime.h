#pragma once

#include "core/play/session.h"

namespace diorama::test {

enum class SwapResult : std::uint8_t { Adopted, Replayed, NotLoaded };

/// What an edit does to a run: the new runtime adopts the world if it can, or else plays the input again.
inline SwapResult swapRuntime(Session& session, const std::shared_ptr<const Runtime>& runtime,
                              Observer& observer) {
    if (!runtime)
        return SwapResult::NotLoaded;
    if (session.adopt(runtime))
        return SwapResult::Adopted;
    Session fresh(runtime, {session.recording().begin(), session.recording().end()});
    fresh.seek(session.frame(), observer);
    session = std::move(fresh);
    return SwapResult::Replayed;
}

} // namespace diorama::test
