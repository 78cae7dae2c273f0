#include "core/base/system/memory.h"

#include "core/base/system/windows/win32.h"

#include <vector>

namespace diorama {

// The heap of Windows has no such setting.
void keepFreedMemory() {}

// Large pages need a privilege that users do not have.
void preferLargePages(void*, std::size_t) {}

std::byte* reservePages(std::size_t bytes) {
    // No bytes at all would be refused.
    return static_cast<std::byte*>(VirtualAlloc(nullptr, bytes + 1, MEM_RESERVE, PAGE_READWRITE));
}

bool commitPages(std::byte* start, std::size_t bytes) {
    return bytes == 0 || VirtualAlloc(start, bytes, MEM_COMMIT, PAGE_READWRITE) != nullptr;
}

void releasePages(void* pages) {
    VirtualFree(pages, 0, MEM_RELEASE);
}

// There is no `memmem`, so this is the search of Knuth, Morris and Pratt.
std::size_t findBytes(std::string_view whole, std::string_view part) {
    if (part.size() > whole.size())
        return std::string_view::npos;
    // For each length of a match, the longest shorter match that ends in the same place.
    std::vector<std::size_t> shorter(part.size() + 1);
    const auto extended = [&](std::size_t matched, char next) {
        while (matched > 0 && part[matched] != next)
            matched = shorter[matched];
        return part[matched] == next ? matched + 1 : 0;
    };
    for (std::size_t length = 1; length < part.size(); ++length)
        shorter[length + 1] = extended(shorter[length], part[length]);
    std::size_t end = 0;
    std::size_t matched = 0;
    while (matched < part.size() && end < whole.size())
        matched = extended(matched, whole[end++]);
    return matched == part.size() ? end - matched : std::string_view::npos;
}

} // namespace diorama
