#include "core/play/arena.h"

#include "core/base/system/memory.h"

#include <algorithm>
#include <array>
#include <cstring>

namespace diorama {
namespace {

constexpr std::size_t pageBytes = 4096;
constexpr std::array<std::byte, pageBytes> zeroPage{};

std::size_t pagesFor(std::size_t bytes) {
    return (bytes + pageBytes - 1) / pageBytes;
}

/// For an arena that grows from `used` bytes to `wanted`.
void commit(std::byte* start, std::size_t used, std::size_t wanted) {
    const auto first = pagesFor(used);
    const auto end = pagesFor(wanted);
    if (end > first && !commitPages(start + first * pageBytes, (end - first) * pageBytes))
        throw std::bad_alloc();
}

const std::byte* pageOf(const Arena::Snapshot& snapshot, std::size_t page) {
    return page < snapshot.pages.size() && snapshot.pages[page] ? snapshot.pages[page]->data()
                                                                : zeroPage.data();
}

bool samePage(const std::byte* left, const std::byte* right) {
    return left == right || std::memcmp(left, right, pageBytes) == 0;
}

} // namespace

bool Arena::Snapshot::operator==(const Snapshot& other) const {
    for (std::size_t page = 0; page < pages.size(); ++page)
        if (!samePage(pageOf(*this, page), pageOf(other, page)))
            return false;
    return used == other.used;
}

Arena::Arena(std::size_t capacity) : bytes_(reservePages(capacity), &releasePages), capacity_(capacity) {
    // Under a cap on addresses, a smaller world is better than none, and must leave room for others.
    constexpr std::size_t modestCapacity = 128 << 20;
    if (!bytes_ && capacity > modestCapacity)
        bytes_.reset(reservePages(capacity_ = modestCapacity));
    if (!bytes_)
        throw std::bad_alloc();
}

Arena::Offset Arena::allocate(std::size_t bytes) {
    const auto rounded = (bytes + 15) / 16 * 16;
    if (rounded > capacity_ - used_)
        throw std::bad_alloc();
    commit(data(), used_, used_ + rounded);
    used_ += rounded;
    return static_cast<Offset>(used_ - rounded);
}

Arena::Snapshot Arena::snapshot(const Snapshot* earlier) const {
    Snapshot taken{used_};
    taken.pages.resize(pagesFor(used_));
    for (std::size_t page = 0; page < taken.pages.size(); ++page) {
        const auto* start = data() + page * pageBytes;
        if (samePage(start, zeroPage.data()))
            continue;
        if (earlier && samePage(start, pageOf(*earlier, page)))
            taken.pages[page] = earlier->pages[page];
        else
            taken.pages[page] = std::make_shared<const std::vector<std::byte>>(start, start + pageBytes);
    }
    return taken;
}

void Arena::restore(const Snapshot& snapshot) {
    if (snapshot.used > capacity_)
        throw std::bad_alloc();
    commit(data(), used_, snapshot.used);
    // Pages past those in use are zero, and even reading one would map it.
    const auto pagesInUse = pagesFor(used_);
    for (std::size_t page = 0; page < std::max(pagesInUse, snapshot.pages.size()); ++page) {
        auto* start = data() + page * pageBytes;
        const auto* wanted = pageOf(snapshot, page);
        if (page < pagesInUse ? !samePage(start, wanted) : wanted != zeroPage.data())
            std::memcpy(start, wanted, pageBytes);
    }
    used_ = snapshot.used;
}

} // namespace diorama
