// Numbers from text, as the strtol and strtod families and scanf read them.
#pragma once

#include <cstdint>
#include <string_view>

namespace diorama::c::library {

template <class T>
struct Parsed {
    T value{};
    /// With any white space before it; 0 if there was no number.
    std::size_t length = 0;
    bool outOfRange = false;
};

/// Clamped to an integer of `bits` bits. `base` is 2 to 36, or 0 to go by the prefix.
Parsed<std::uint64_t> parseInteger(std::string_view text, int base, int bits, bool isSigned);

template <class Floating>
Parsed<Floating> parseFloating(std::string_view text);

} // namespace diorama::c::library
