#pragma once

#include "core/c/vm/state.h"

namespace diorama::c {

/// The allocator of the guest's heap: free lists by size, with neighbours merged.
/// Its records lie beside guest memory, where no stray write can reach them.
class Heap {
public:
    Heap(const MemoryMap& map, Arena& arena, MachineState& state);

    static std::size_t tagBytesFor(const MemoryMap& map);

    /// Aligned to 16; 0 if there is no room.
    Address allocate(std::uint32_t bytes);
    /// These two throw a `Fault` unless a block that is in use starts there.
    void release(Address address);
    std::uint32_t sizeOf(Address address) const;

private:
    std::uint32_t blockInUse(Address address) const;
    std::uint32_t takeFree(std::uint32_t block, std::uint32_t units);
    void link(std::uint32_t block, std::uint32_t units);
    void unlink(std::uint32_t block);

    HeapState* state_;
    std::uint32_t* tags_;
    Address start_;
    std::uint32_t units_;
};

} // namespace diorama::c
