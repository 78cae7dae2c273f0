#pragma once

#include "core/base/diagnostics.h"
#include "core/play/arena.h"
#include "plugins/srb2/lua/vm/program.h"
#include "plugins/srb2/runtime/hooks.h"

#include <set>

namespace diorama::srb2::lua {

/// The add-ons' Lua once it has all loaded. Every world starts as a copy of its arena.
struct Image {
    Program program;
    /// A blank `World`, and then the heap.
    Arena::Snapshot arena;
    Arena::Offset heap = 0;

    struct Hooked {
        /// 0 for every type.
        std::int32_t type = 0;
        /// Its function's place on `Store::Hooks`.
        std::uint32_t function = 0;
        bool operator==(const Hooked&) const = default;
    };
    /// Those for every type first, and otherwise in the order added.
    std::array<std::vector<Hooked>, hookCount> hooks;
    /// Those of the hooks that make things, which a world that is under way would not run again.
    std::vector<std::uint32_t> setUpRoutines;
    std::uint64_t fingerprint = 0;

    /// Where loading ran into a limit, so that the game would never have started.
    std::optional<Note> fault;
    /// The files with a syntax error.
    std::set<FileId> skipped;
    /// Mistakes that reading has warned of already.
    std::set<Span> warned;
    std::vector<Note> printed;

    /// For `Build::hooks`.
    std::vector<std::uint32_t> hookBits(std::int32_t typeCount) const;
    /// Whether a world can go on under this, having begun under that: they differ only inside functions.
    bool canTakeOver(const Image& previous) const;
};

} // namespace diorama::srb2::lua
