#include "core/base/system/memory.h"

#include <cstdlib>
#include <cstring>
#include <memory>

#include <sys/mman.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace diorama {
namespace {

/// A page before those that are handed out holds the length of them all.
constexpr std::size_t headerBytes = 4096;

} // namespace

void keepFreedMemory() {
#ifdef __GLIBC__
    // Left alone, glibc grows a worker thread's heap by a system call for every few pages.
    mallopt(M_TOP_PAD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 128 << 20);
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
#endif
}

void preferLargePages(void* block, std::size_t bytes) {
    constexpr std::size_t largePage = std::size_t{2} << 20;
    if (std::align(largePage, largePage, block, bytes))
        ::madvise(block, bytes - bytes % largePage, MADV_HUGEPAGE);
}

std::byte* reservePages(std::size_t bytes) {
    const auto length = headerBytes + bytes;
    void* start = ::mmap(nullptr, length, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED)
        return nullptr;
    std::memcpy(start, &length, sizeof length);
    return static_cast<std::byte*>(start) + headerBytes;
}

// The first touch of a page commits it.
bool commitPages(std::byte*, std::size_t) {
    return true;
}

void releasePages(void* pages) {
    auto* start = static_cast<std::byte*>(pages) - headerBytes;
    std::size_t length = 0;
    std::memcpy(&length, start, sizeof length);
    ::munmap(start, length);
}

std::size_t findBytes(std::string_view whole, std::string_view part) {
    if (part.empty())
        return 0;
    const auto* found =
        static_cast<const char*>(::memmem(whole.data(), whole.size(), part.data(), part.size()));
    return found ? static_cast<std::size_t>(found - whole.data()) : std::string_view::npos;
}

} // namespace diorama
