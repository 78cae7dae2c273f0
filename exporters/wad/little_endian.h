#pragma once

#include "core/base/byte_order.h"

#include <cstdint>
#include <string>
#include <string_view>

namespace diorama::wad {

/// The caller has checked that the bytes are there.
template <class Number>
Number numberAt(std::string_view bytes, std::size_t offset) {
    return diorama::numberAt<Number>(bytes, offset, std::endian::little);
}

inline std::string numberBytes(std::uint64_t value, std::size_t size) {
    std::string bytes;
    for (; size > 0; --size, value >>= 8)
        bytes += static_cast<char>(value & 0xFF);
    return bytes;
}

/// Eight bytes, or those before a zero.
inline std::string_view nameAt(std::string_view bytes, std::size_t offset) {
    const auto name = bytes.substr(offset, 8);
    return name.substr(0, name.find('\0'));
}

} // namespace diorama::wad
