// The heap is counted in units of 8 bytes, with one tag each. A block's first tag holds its kind and its
// length. A free block also keeps its list's links in the next two, and its length in the last.
#include "core/c/vm/heap.h"

#include "core/c/vm/value.h"

#include <fmt/core.h>

#include <algorithm>

namespace diorama::c {
namespace {

constexpr std::uint32_t unitBytes = 8;
constexpr std::uint32_t smallestBlock = 4;
constexpr std::uint32_t nextLink = 1;
constexpr std::uint32_t previousLink = 2;
/// In one size class. An allocation costs a program one step, so it must not walk a list of any length.
constexpr int mostTried = 64;

constexpr std::uint32_t lengthMask = (1U << 29) - 1;
constexpr std::uint32_t inUse = 1U << 29;
constexpr std::uint32_t freeStart = 2U << 29;
constexpr std::uint32_t freeEnd = 3U << 29;
/// Left where a block once began, to tell a second `free` from a wild one.
constexpr std::uint32_t released = 4U << 29;

std::uint32_t kindOf(std::uint32_t tag) {
    return tag & ~lengthMask;
}

/// A class for each small size, then one for each power of two.
std::uint32_t binOf(std::uint32_t units) {
    return units < 64 ? units / 2 : 25 + static_cast<std::uint32_t>(std::bit_width(units));
}

} // namespace

Heap::Heap(const MemoryMap& map, Arena& arena, MachineState& state)
    : state_(&state.heap), tags_(&arena.at<std::uint32_t>(state.heapTags)),
      start_((map.heapStart() + 15) / 16 * 16),
      units_(map.stackStart() > start_ ? (map.stackStart() - start_) / unitBytes : 0) {}

std::size_t Heap::tagBytesFor(const MemoryMap& map) {
    return (map.heapBytes / unitBytes + 1) * sizeof(std::uint32_t);
}

Address Heap::allocate(std::uint32_t bytes) {
    const auto units = std::max(smallestBlock, static_cast<std::uint32_t>((bytes + 15ULL) / 16 * 2));
    for (auto bin = binOf(units); bin < state_->bins.size(); ++bin) {
        auto entry = state_->bins[bin];
        for (int tried = 0; entry != 0 && tried < mostTried; ++tried, entry = tags_[entry - 1 + nextLink])
            if ((tags_[entry - 1] & lengthMask) >= units)
                return start_ + takeFree(entry - 1, units) * unitBytes;
    }
    if (units > units_ - state_->top)
        return 0;
    const auto block = state_->top;
    state_->top += units;
    tags_[block] = inUse | units;
    return start_ + block * unitBytes;
}

void Heap::release(Address address) {
    auto block = blockInUse(address);
    auto end = block + (tags_[block] & lengthMask);
    tags_[block] = released;
    if (end < state_->top && kindOf(tags_[end]) == freeStart) {
        const auto following = end;
        end += tags_[following] & lengthMask;
        unlink(following);
    }
    if (block != 0 && kindOf(tags_[block - 1]) == freeEnd) {
        block -= tags_[block - 1] & lengthMask;
        unlink(block);
    }
    if (end == state_->top)
        state_->top = block;
    else
        link(block, end - block);
}

std::uint32_t Heap::sizeOf(Address address) const {
    return (tags_[blockInUse(address)] & lengthMask) * unitBytes;
}

std::uint32_t Heap::blockInUse(Address address) const {
    const auto block = (address - start_) / unitBytes;
    const auto kind = address % 16 == 0 && block < units_ ? kindOf(tags_[block]) : 0;
    if (kind == released || kind == freeStart)
        throw Fault(fmt::format("the block at address 0x{:08X} was already freed", address));
    if (kind != inUse)
        throw Fault(fmt::format("address 0x{:08X} did not come from malloc", address));
    return block;
}

std::uint32_t Heap::takeFree(std::uint32_t block, std::uint32_t units) {
    const auto length = tags_[block] & lengthMask;
    unlink(block);
    const bool splits = length - units >= smallestBlock;
    if (splits)
        link(block + units, length - units);
    tags_[block] = inUse | (splits ? units : length);
    return block;
}

void Heap::link(std::uint32_t block, std::uint32_t units) {
    auto& first = state_->bins[binOf(units)];
    tags_[block] = freeStart | units;
    tags_[block + nextLink] = first;
    tags_[block + previousLink] = 0;
    tags_[block + units - 1] = freeEnd | units;
    if (first != 0)
        tags_[first - 1 + previousLink] = block + 1;
    first = block + 1;
}

void Heap::unlink(std::uint32_t block) {
    const auto units = tags_[block] & lengthMask;
    const auto next = tags_[block + nextLink];
    const auto previous = tags_[block + previousLink];
    (previous != 0 ? tags_[previous - 1 + nextLink] : state_->bins[binOf(units)]) = next;
    if (next != 0)
        tags_[next - 1 + previousLink] = previous;
    tags_[block] = released;
    tags_[block + units - 1] = 0;
}

} // namespace diorama::c
