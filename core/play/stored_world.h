#pragma once

#include "core/play/arena.h"

#include <array>

namespace diorama {

/// A world as a snapshot that several share, and the bytes that differ from it. Play changes a few bytes on
/// each of many pages, so this is far smaller than a snapshot of its own.
class StoredWorld {
public:
    /// `earlier` may be null.
    StoredWorld(const Arena& arena, const StoredWorld* earlier);

    void restore(Arena& arena) const;
    /// One that is much like this world.
    const Arena::Snapshot& base() const { return *base_; }
    /// The memory that it does not share with `earlier`, which may be null.
    std::size_t bytesBeyond(const StoredWorld* earlier) const;

private:
    struct Change {
        Arena::Offset offset;
        std::array<std::byte, 32> bytes;
    };

    /// False if they come to more than `mostBytes`.
    bool findChanges(const Arena::Snapshot& world, std::size_t mostBytes);

    std::shared_ptr<const Arena::Snapshot> base_;
    std::vector<Change> changes_;
    /// The size of these changes, and of those of the earlier worlds that have this base.
    std::size_t bytesSinceBase_ = 0;
};

} // namespace diorama
