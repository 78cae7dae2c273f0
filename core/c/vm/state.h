// What a machine keeps in its arena.
#pragma once

#include "core/c/data_model.h"
#include "core/play/arena.h"

#include <array>

namespace diorama::c {

constexpr std::uint32_t noInstruction = 0x7FFFFFFF;

/// A native may read this many registers, whatever its caller passed.
constexpr std::uint32_t maxNativeArguments = 32;

/// Where one call has got to. While it waits for another, `instruction` is the call.
struct Cursor {
    std::uint32_t instruction = noInstruction;
    /// Its register 0.
    std::uint32_t window = 0;
    Address frame = 0;
    /// The guest stack grows down.
    Address stack = 0;
};

struct HeapState {
    /// Units from here up belong to no block.
    std::uint32_t top = 0;
    /// 1 + the first free block of each size class, or 0.
    std::array<std::uint32_t, 64> bins{};
};

struct MachineState {
    Arena::Offset memory = 0;
    Arena::Offset registers = 0;
    Arena::Offset callers = 0;
    Arena::Offset heapTags = 0;
    /// Both 0 unless origins are tracked.
    Arena::Offset shadow = 0;
    Arena::Offset setupMarks = 0;
    std::uint32_t setupMarksCapacity = 0;
    std::uint32_t registerCount = 0;

    Cursor cursor;
    /// Cursors in `callers`. Each call from the host pushes one too, which may have no instruction.
    std::uint32_t depth = 0;
    /// Where the window of a call from the host would start.
    std::uint32_t freeRegister = 0;
    /// Calls from the host that are running now, one inside the other.
    std::uint32_t hostCalls = 0;
    std::uint32_t setupDepth = 0;
    bool suspended = false;

    HeapState heap;
    alignas(8) std::array<std::byte, 512> library{};
};

} // namespace diorama::c
