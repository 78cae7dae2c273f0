#include "core/base/large_memory.h"

#include <memory>

#include <sys/mman.h>

namespace diorama {

void preferLargePages(void* block, std::size_t bytes) {
    constexpr std::size_t largePage = std::size_t{2} << 20;
    if (std::align(largePage, largePage, block, bytes))
        ::madvise(block, bytes - bytes % largePage, MADV_HUGEPAGE);
}

} // namespace diorama
