#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace diorama::wad {

/// The caller has checked that the bytes are there.
template <class Number>
Number numberAt(std::string_view bytes, std::size_t offset) {
    std::uint32_t value = 0;
    for (std::size_t index = sizeof(Number); index-- > 0;)
        value = value << 8 | static_cast<std::uint8_t>(bytes[offset + index]);
    return static_cast<Number>(value);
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
