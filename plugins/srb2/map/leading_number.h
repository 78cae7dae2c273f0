// Numbers as the game's C library reads them: as much of the start as is a number, or else 0.
#pragma once

#include <charconv>
#include <cmath>
#include <cstdint>
#include <limits>
#include <string_view>

namespace diorama::srb2 {

template <class Number>
Number leadingNumber(std::string_view text) {
    Number value = 0;
    std::from_chars(text.data() + (text.starts_with('+') ? 1 : 0), text.data() + text.size(), value);
    return value;
}

inline std::int32_t leadingInteger(std::string_view text) {
    return static_cast<std::int32_t>(leadingNumber<std::int64_t>(text));
}

/// To 16.16, through a 32-bit float.
inline std::int32_t leadingFixed(std::string_view text) {
    const float scaled = static_cast<float>(leadingNumber<double>(text)) * 65536;
    return std::abs(scaled) < 0x1p31F ? static_cast<std::int32_t>(scaled)
                                      : std::numeric_limits<std::int32_t>::min();
}

} // namespace diorama::srb2
