#pragma once

#include <cstdint>

namespace diorama::c {

/// A place in guest memory, which is little-endian for every engine.
using Address = std::uint32_t;

/// What C leaves to the platform. `long` and pointers always take 4 bytes, `long long` and `double` 8.
/// The defaults are those of `gcc -m32`.
struct DataModel {
    std::uint8_t intBytes = 4;
    bool charIsSigned = true;
    /// No scalar is aligned to more than this.
    std::uint8_t maxAlignment = 4;
    /// Only the size: `long double` computes as `double`.
    std::uint8_t longDoubleBytes = 12;
    bool argumentsRightToLeft = true;

    bool operator==(const DataModel&) const = default;
};

/// From `base` up: RAM (the reserved bytes, globals, heap, stack), then ROM (constants and host data).
/// Nothing else can be read, and only RAM written.
struct MemoryMap {
    Address base = 0x10000;
    /// Plain memory at `base` that the engine lays out itself, such as hardware registers.
    std::uint32_t reservedBytes = 0;
    std::uint32_t globalBytes = 1 << 20;
    std::uint32_t heapBytes = 1 << 20;
    std::uint32_t stackBytes = 1 << 18;
    std::uint32_t romBytes = 1 << 20;
    std::uint32_t maxCallDepth = 2048;

    Address globalsStart() const { return base + reservedBytes; }
    Address heapStart() const { return globalsStart() + globalBytes; }
    Address stackStart() const { return heapStart() + heapBytes; }
    Address romStart() const { return stackStart() + stackBytes; }
    Address end() const { return romStart() + romBytes; }

    bool operator==(const MemoryMap&) const = default;
};

} // namespace diorama::c
