// How an origin is written down: in the high half of a register, and in a shadow cell for each guest byte.
#pragma once

#include "core/c/program.h"
#include "core/c/vm/state.h"
#include "core/c/vm/value.h"

namespace diorama::c {

constexpr std::uint32_t literalIdMask = 0xFFFFFF;

constexpr std::uint32_t widthOf(Storage storage) {
    return storage == Storage::Int8 ? 1 : storage == Storage::Int16 ? 2 : 4;
}

/// The last conversion that a literal in a register went through, so that a reload can repeat it.
enum class Form : std::uint8_t { AsWritten, S8, U8, S16, U16, Int32, Float32 };

/// Registers are untyped. This signature keeps half of a 64-bit value from passing for an origin.
constexpr std::uint64_t originSignature = 0x15;

[[gnu::always_inline]] inline Value withOrigin(std::uint32_t bits, LiteralId literal, Form form) {
    const auto tag = originSignature << 27 | static_cast<std::uint64_t>(form) << 24 | literal;
    return {tag << 32 | bits};
}

[[gnu::always_inline]] inline LiteralId literalOf(Value value) {
    return value.bits >> 59 == originSignature ? static_cast<LiteralId>(value.bits >> 32) & literalIdMask : 0;
}

inline Form formOf(Value value) {
    return static_cast<Form>(value.bits >> 56 & 7);
}

/// What a field, or a register, holds after being given a literal of this value.
std::uint32_t bitsOf(double value, Storage storage);
std::uint32_t bitsOf(double value, Form form);

/// 0 for a byte that nothing has written. Each byte of a literal's field names the literal and its own
/// place in the field, so overwriting any one of them ends the origin.
using Cell = std::uint32_t;

namespace cell {

constexpr Cell computedFlag = 1U << 31;
constexpr Cell literalFlag = 1U << 30;
constexpr Cell nextByte = 1U << 24;

constexpr Cell computed(std::uint32_t instruction) {
    return computedFlag | instruction;
}
constexpr Cell literal(LiteralId id, Storage storage) {
    return literalFlag | static_cast<Cell>(storage) << 26 | id;
}
constexpr bool isComputed(Cell cell) {
    return (cell & computedFlag) != 0;
}
constexpr bool isLiteral(Cell cell) {
    return cell >> 30 == 1;
}
constexpr std::uint32_t instructionOf(Cell cell) {
    return cell & ~computedFlag;
}
constexpr LiteralId idOf(Cell cell) {
    return cell & literalIdMask;
}
constexpr Storage storageOf(Cell cell) {
    return static_cast<Storage>(cell >> 26 & 3);
}

/// Whether these `width` cells are exactly one literal's field.
[[gnu::always_inline]] inline bool isWholeLiteral(const Cell* cells, std::uint32_t width) {
    if (!isLiteral(cells[0]) || (cells[0] & 3 * nextByte) != 0 || widthOf(storageOf(cells[0])) != width)
        return false;
    for (std::uint32_t byte = 1; byte < width; ++byte)
        if (cells[byte] != cells[0] + byte * nextByte)
            return false;
    return true;
}

/// Records a store of `literal`, or if that is 0, of something that `instruction` computed.
[[gnu::always_inline]] inline void recordStore(Cell* cells, Storage storage, LiteralId id,
                                               std::uint32_t instruction) {
    const auto first = id != 0 ? literal(id, storage) : computed(instruction);
    const auto step = id != 0 ? nextByte : 0;
    for (std::uint32_t byte = 0; byte < widthOf(storage); ++byte)
        cells[byte] = first + byte * step;
}

} // namespace cell

} // namespace diorama::c
