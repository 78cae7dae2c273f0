// BCSV: a header, the columns, the rows, a pool of strings, and '@' up to a multiple of 32 bytes.
#pragma once

#include "core/base/byte_order.h"
#include "exporters/jmap/forms.h"

namespace diorama::jmap {

constexpr std::size_t headerSize = 16;
constexpr std::size_t columnSize = 12;
constexpr std::size_t padding = 32;
/// Offsets have 16 bits, and this leaves room for the columns that edits add.
constexpr std::size_t widestRow = 0x8000;
static_assert(mostColumns * 32 <= widestRow);

constexpr std::size_t rowsStart(std::size_t columns) {
    return headerSize + columnSize * columns;
}

inline std::uint32_t storedAt(std::string_view row, const Column& column, std::endian order) {
    const auto size = sizeOf(column.type);
    std::uint32_t bits = 0;
    for (std::size_t index = 0; index < size; ++index)
        bits = bits << 8 | static_cast<std::uint8_t>(
                               row[column.offset + (order == std::endian::big ? index : size - 1 - index)]);
    return bits;
}

} // namespace diorama::jmap
