#pragma once

#include <string_view>

namespace diorama::c::pp {

/// A number's text, cut up but not yet judged.
struct NumberParts {
    int base = 10;
    /// "0x", "0b", the "0" of an octal number, or empty.
    std::string_view prefix;
    /// With the point, if there is one.
    std::string_view digits;
    /// With its letter and sign.
    std::string_view exponent;
    std::string_view suffix;

    bool isFloating() const { return !exponent.empty() || digits.find('.') != std::string_view::npos; }
};

NumberParts splitNumber(std::string_view text);

/// From 0 to 15 for a hexadecimal digit, otherwise 16.
constexpr int digitValue(char character) {
    if (character >= '0' && character <= '9')
        return character - '0';
    const int lower = character | 32;
    return lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : 16;
}

} // namespace diorama::c::pp
