#include "core/play/arena.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>

namespace diorama {
namespace {

constexpr std::size_t pageBytes = 4096;
constexpr std::array<std::byte, pageBytes> zeroPage{};

std::size_t pagesFor(std::size_t bytes) {
    return (bytes + pageBytes - 1) / pageBytes;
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

Arena::Arena(std::size_t capacity)
    : bytes_(static_cast<std::byte*>(std::calloc(pagesFor(capacity), pageBytes)), &std::free),
      capacity_(capacity) {
    if (!bytes_)
        throw std::bad_alloc();
}

Arena::Offset Arena::allocate(std::size_t bytes) {
    const auto rounded = (bytes + 15) / 16 * 16;
    if (rounded > capacity_ - used_)
        throw std::bad_alloc();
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
    // Comparing first leaves untouched pages unmapped.
    for (std::size_t page = 0; page < pagesFor(std::max(used_, snapshot.used)); ++page)
        if (auto* start = data() + page * pageBytes; !samePage(start, pageOf(snapshot, page)))
            std::memcpy(start, pageOf(snapshot, page), pageBytes);
    used_ = snapshot.used;
}

} // namespace diorama
