#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace diorama::c::pp {

struct CodePoint {
    std::uint32_t value = 0;
    /// 0 if the bytes are not UTF-8.
    std::uint32_t length = 0;
};

constexpr bool isScalarValue(std::uint32_t value) {
    return value <= 0x10FFFF && (value < 0xD800 || value > 0xDFFF);
}

/// The first character of `text`, which is not empty.
CodePoint decodeUtf8(std::string_view text);
bool isUtf8(std::string_view text);

/// Appends `value` as UTF-8, UTF-16 or UTF-32.
void appendEncoded(std::vector<std::uint32_t>& units, std::uint32_t value, unsigned unitBytes);

} // namespace diorama::c::pp
