#include "core/play/stored_world.h"

#include <algorithm>
#include <cstring>

namespace diorama {
namespace {

/// Changes grow as a world drifts from its base. A new one is due once they have cost this many times what
/// it would.
constexpr std::size_t changesPerBase = 4;

std::size_t unsharedBytes(const Arena::Snapshot& snapshot, const Arena::Snapshot* earlier) {
    const auto& pages = snapshot.pages;
    auto bytes = pages.size() * sizeof(pages[0]);
    for (std::size_t page = 0; page < pages.size(); ++page)
        if (pages[page] && !(earlier && page < earlier->pages.size() && earlier->pages[page] == pages[page]))
            bytes += pages[page]->size();
    return bytes;
}

} // namespace

StoredWorld::StoredWorld(const Arena& arena, const StoredWorld* earlier)
    : base_(earlier ? earlier->base_ : nullptr) {
    auto world = arena.snapshot(base_.get());
    if (earlier && base_->used == world.used) {
        const auto bytesAsBase = unsharedBytes(world, base_.get());
        if (earlier->bytesSinceBase_ < changesPerBase * bytesAsBase && findChanges(world, bytesAsBase / 2)) {
            changes_.shrink_to_fit();
            bytesSinceBase_ = earlier->bytesSinceBase_ + changes_.size() * sizeof(Change);
            return;
        }
    }
    base_ = std::make_shared<const Arena::Snapshot>(std::move(world));
    changes_ = std::vector<Change>();
}

bool StoredWorld::findChanges(const Arena::Snapshot& world, std::size_t mostBytes) {
    constexpr decltype(Change::bytes) zeros{};
    for (std::size_t page = 0; page < world.pages.size(); ++page) {
        const auto* before = base_->pages[page].get();
        const auto* after = world.pages[page].get();
        if (before == after)
            continue;
        const auto pageBytes = (after ? after : before)->size();
        for (std::size_t at = 0; at < pageBytes; at += zeros.size()) {
            const auto* bytes = after ? after->data() + at : zeros.data();
            if (std::memcmp(bytes, before ? before->data() + at : zeros.data(), zeros.size()) == 0)
                continue;
            auto& change = changes_.emplace_back(Change{static_cast<Arena::Offset>(page * pageBytes + at)});
            std::copy_n(bytes, zeros.size(), change.bytes.begin());
        }
        if (changes_.size() * sizeof(Change) > mostBytes)
            return false;
    }
    return true;
}

void StoredWorld::restore(Arena& arena) const {
    arena.restore(*base_);
    for (const auto& change : changes_)
        std::ranges::copy(change.bytes, arena.data() + change.offset);
}

std::size_t StoredWorld::bytesBeyond(const StoredWorld* earlier) const {
    const auto* earlierBase = earlier ? earlier->base_.get() : nullptr;
    return changes_.size() * sizeof(Change) +
           (earlierBase == base_.get() ? 0 : unsharedBytes(*base_, earlierBase));
}

} // namespace diorama
