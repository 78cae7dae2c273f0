// Writes a new value in the manner of the number that it replaces.
#include "core/base/text.h"
#include "core/c/preprocess/literals.h"
#include "core/c/preprocess/number_parts.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>

namespace diorama::c {
namespace {

using pp::NumberParts;

constexpr auto npos = std::string_view::npos;

template <class Number, class Format>
std::string toText(Number number, Format format) {
    // The smallest double takes 326 characters without an exponent.
    std::array<char, 400> buffer{};
    return {buffer.data(), std::to_chars(buffer.data(), buffer.data() + buffer.size(), number, format).ptr};
}

std::string inCaseOf(std::string_view oldDigits, std::string digits) {
    if (oldDigits.find_first_of("abcdef") == npos)
        for (auto& digit : digits)
            if (digit >= 'a' && digit <= 'f')
                digit = static_cast<char>(digit - 'a' + 'A');
    return digits;
}

std::string respellInteger(const NumberParts& old, std::uint64_t value) {
    const auto digits = inCaseOf(old.digits, toText(value, old.base));
    return fmt::format("{}{:0>{}}{}", old.prefix, digits, old.base == 10 ? 1 : old.digits.size(), old.suffix);
}

std::string withDecimalsOf(const NumberParts& old, std::string digits) {
    const auto oldPoint = old.digits.find('.');
    if (oldPoint == npos && !old.exponent.empty())
        return digits;
    if (digits.find('.') == npos)
        digits += '.';
    const auto decimals = oldPoint == npos ? 1 : old.digits.size() - oldPoint - 1;
    digits.resize(std::max(digits.size(), digits.find('.') + 1 + decimals), '0');
    return oldPoint == 0 && digits.starts_with("0.") ? digits.substr(1) : digits;
}

std::string respellFloating(const NumberParts& old, double value) {
    const bool isFloat = equalsIgnoringCase(old.suffix, "f");
    if (!(value <= (isFloat ? std::numeric_limits<float>::max() : std::numeric_limits<double>::max())))
        return fmt::format("({1}.0{0} / 0.0{0})", old.suffix, std::isnan(value) ? 0 : 1);
    const auto withExponent = old.base == 16 ? std::chars_format::hex : std::chars_format::scientific;
    const auto format = old.exponent.empty() ? std::chars_format::fixed : withExponent;
    const auto text = isFloat ? toText(static_cast<float>(value), format) : toText(value, format);
    const auto letter = old.exponent.empty() ? npos : text.find_last_of("ep");
    const auto digits = withDecimalsOf(old, inCaseOf(old.digits, text.substr(0, letter)));
    const auto exponent =
        letter == npos ? "" : old.exponent[0] + std::to_string(std::stoi(text.substr(letter + 1)));
    return fmt::format("{}{}{}{}", old.prefix, digits, exponent, old.suffix);
}

} // namespace

std::string respellNumber(std::string_view old, double value) {
    old = trim(old);
    const bool hadPlus = old.starts_with('+');
    if (hadPlus || old.starts_with('-'))
        old = trim(old.substr(1));
    const std::string sign = value < 0 ? "-" : (hadPlus ? "+" : "");
    const auto parts = pp::splitNumber(old);
    const auto magnitude = std::fabs(value);
    if (parts.isFloating())
        return sign + respellFloating(parts, magnitude);
    if (magnitude < 0x1p64 && magnitude == std::floor(magnitude))
        return sign + respellInteger(parts, static_cast<std::uint64_t>(magnitude));
    return sign + respellFloating({}, magnitude);
}

} // namespace diorama::c
