// malloc and its kin.
#include "core/c/library/natives.h"

namespace diorama::c::library {
namespace {

void release(Call& call, Address block) {
    if (block == 0)
        return;
    auto heap = call.machine().heap();
    // So that a reload does not take a dead field for a live one.
    call.memory().markWritten(block, heap.sizeOf(block));
    call.chargeForBytes(call.memory().tracksOrigins() ? heap.sizeOf(block) : 0);
    heap.release(block);
}

Address allocateZeroed(Call& call, Size count, Size size) {
    const auto bytes = static_cast<Size>(std::min<std::uint64_t>(std::uint64_t{count} * size, UINT32_MAX));
    const auto block = allocate(call, bytes);
    if (block != 0) {
        call.memory().clear(block, bytes);
        call.chargeForBytes(bytes);
    }
    return block;
}

Address resize(Call& call, Address block, Size size) {
    if (block == 0)
        return allocate(call, size);
    const auto room = call.machine().heap().sizeOf(block);
    if (size == 0) {
        release(call, block);
        return 0;
    }
    if (size <= room)
        return block;
    // Room to spare keeps a block that grows a little at a time from being copied each time.
    auto moved = call.machine().heap().allocate(std::max(size, room + room / 2));
    if (moved == 0)
        moved = allocate(call, size);
    if (moved != 0) {
        call.memory().copy(moved, block, room);
        call.chargeForBytes(room);
        release(call, block);
    }
    return moved;
}

/// There are no exceptions to throw. It is zeroed so that a member left unset reads alike in every run.
Address allocateObject(Call& call, Size size) {
    const auto block = allocateZeroed(call, std::max(size, 1U), 1);
    if (block == 0)
        call.fail("out of memory: 'new' finds no room for {} bytes in the preview's heap of {} KB", size,
                  call.machine().program().memory.heapBytes / 1024);
    return block;
}

} // namespace

void addHeapNatives(Natives& natives) {
    natives["malloc"] = bind(allocate);
    natives["calloc"] = bind(allocateZeroed);
    natives["realloc"] = bind(resize);
    natives["free"] = bind(release);
    for (const auto* key : {"__builtin_new", "operator new(unsigned int)", "operator new[](unsigned int)"})
        natives[key] = bind(allocateObject);
    natives["operator delete(void*)"] = natives["operator delete[](void*)"] = bind(release);
}

} // namespace diorama::c::library
