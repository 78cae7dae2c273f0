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

/// The column holds a number, or the place of a string.
inline std::uint32_t storedAt(std::string_view row, const Column& column, std::endian order) {
    const auto byte = [&](std::size_t index) {
        return std::uint32_t{static_cast<std::uint8_t>(row[column.offset + index])};
    };
    const bool isBig = order == std::endian::big;
    if (column.type == Type::Char)
        return byte(0);
    if (column.type == Type::Short)
        return isBig ? byte(0) << 8 | byte(1) : byte(1) << 8 | byte(0);
    return isBig ? byte(0) << 24 | byte(1) << 16 | byte(2) << 8 | byte(3)
                 : byte(3) << 24 | byte(2) << 16 | byte(1) << 8 | byte(0);
}

inline void storeAt(std::string& row, const Column& column, std::endian order, std::uint32_t bits) {
    const auto put = [&](auto number) {
        auto raw = std::bit_cast<std::array<char, sizeof(number)>>(number);
        auto* out = &row[column.offset];
        if (order == std::endian::native)
            std::ranges::copy(raw, out);
        else
            std::ranges::reverse_copy(raw, out);
    };
    if (column.type == Type::Char)
        put(static_cast<std::uint8_t>(bits));
    else if (column.type == Type::Short)
        put(static_cast<std::uint16_t>(bits));
    else
        put(bits);
}

} // namespace diorama::jmap
