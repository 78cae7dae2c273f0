// Hot reload: moves a running world from one program to the next.
#pragma once

#include "core/c/program.h"
#include "core/play/arena.h"

namespace diorama::c {

struct ReloadResult {
    /// The arena is untouched, and still belongs to the old program.
    bool replayNeeded = false;
    /// Why, for the user.
    std::string reason;
    /// The fields and suspended variables that took a changed literal's new value.
    std::uint32_t pokedFields = 0;
};

/// Call it between runs, with a `next` that was compiled with `running` as `CompileOptions::previous`.
///
/// A changed literal is poked into the live fields that came from it, and a changed body takes effect at
/// its next call. A change to what set-up did needs a replay; so does any change to the code, if the machine
/// does not track origins. Once this succeeds, earlier snapshots of the arena suit only `running`.
ReloadResult reload(const Program& running, const Program& next, Arena& arena, Arena::Offset machine);

} // namespace diorama::c
