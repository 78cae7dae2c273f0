// Reads integer and floating constants.
#include "core/c/preprocess/literals.h"
#include "core/c/preprocess/number_parts.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>

namespace diorama::c {
namespace {

using pp::digitValue;
using pp::NumberParts;

/// Empty if all is well.
using Problem = std::string;

std::size_t skipDigits(std::string_view text, std::size_t at, int base) {
    while (at < text.size() && digitValue(text[at]) < base)
        ++at;
    return at;
}

bool hasLetter(std::string_view text, std::size_t at, char lower) {
    return at < text.size() && (text[at] == lower || text[at] == lower - 32);
}

int baseByPrefix(std::string_view text) {
    if (text.size() < 3 || text[0] != '0')
        return 10;
    if (hasLetter(text, 1, 'x') && (digitValue(text[2]) < 16 || text[2] == '.'))
        return 16;
    return hasLetter(text, 1, 'b') && digitValue(text[2]) < 10 ? 2 : 10;
}

bool readIntegerSuffix(std::string_view suffix, NumberLiteral& literal) {
    const bool startsUnsigned = hasLetter(suffix, 0, 'u');
    literal.hasUnsignedSuffix = startsUnsigned || hasLetter(suffix, suffix.size() - 1, 'u');
    if (literal.hasUnsignedSuffix)
        suffix = suffix.substr(startsUnsigned ? 1 : 0, suffix.size() - 1);
    literal.longs = static_cast<std::uint8_t>(suffix.size());
    return suffix.empty() || suffix == "l" || suffix == "L" || suffix == "ll" || suffix == "LL";
}

Problem readInteger(const NumberParts& parts, NumberLiteral& literal) {
    if (!readIntegerSuffix(parts.suffix, literal))
        return fmt::format("invalid suffix '{}' on integer constant", parts.suffix);
    const auto digits = parts.digits;
    if (const auto bad = skipDigits(digits, 0, parts.base); bad < digits.size())
        return fmt::format("invalid digit '{}' in {} constant", digits[bad],
                           parts.base == 8 ? "octal" : "binary");
    if (std::from_chars(digits.data(), digits.data() + digits.size(), literal.integer, parts.base).ec !=
        std::errc())
        return "integer constant is too large for any type";
    return {};
}

/// For a number out of range, which is never near 1, a rough magnitude tells overflow from underflow.
bool isHuge(const NumberParts& parts) {
    const auto point = std::min(parts.digits.find('.'), parts.digits.size());
    const auto places =
        static_cast<double>(point) - static_cast<double>(parts.digits.find_first_not_of("0."));
    double exponent = 0;
    for (const char character : parts.exponent)
        if (digitValue(character) < 10)
            exponent = exponent * 10 + digitValue(character);
    const bool isNegative = parts.exponent.find('-') != std::string_view::npos;
    return places * (parts.base == 16 ? 4 : 1) + (isNegative ? -exponent : exponent) > 0;
}

template <class Float>
double convertFloating(const NumberParts& parts) {
    const auto* end = parts.digits.data() + parts.digits.size() + parts.exponent.size();
    const auto format = parts.base == 16 ? std::chars_format::hex : std::chars_format::general;
    Float value = 0;
    if (std::from_chars(parts.digits.data(), end, value, format).ec == std::errc())
        return value;
    return isHuge(parts) ? std::numeric_limits<double>::infinity() : 0;
}

Problem readFloating(const NumberParts& parts, NumberLiteral& literal) {
    literal.isFloating = true;
    literal.hasFloatSuffix = parts.suffix == "f" || parts.suffix == "F";
    literal.longs = parts.suffix == "l" || parts.suffix == "L" ? 1 : 0;
    if (parts.suffix.starts_with('.'))
        return "too many decimal points in number";
    if (parts.base == 2)
        return "invalid prefix '0b' for floating constant";
    if (parts.digits == ".")
        return "no digits in hexadecimal floating constant";
    if (parts.base == 16 && parts.exponent.empty())
        return "hexadecimal floating constants require an exponent";
    if (!parts.exponent.empty() && digitValue(parts.exponent.back()) >= 10)
        return "exponent has no digits";
    if (!parts.suffix.empty() && !literal.hasFloatSuffix && literal.longs == 0)
        return fmt::format("invalid suffix '{}' on floating constant", parts.suffix);
    literal.floating =
        literal.hasFloatSuffix ? convertFloating<float>(parts) : convertFloating<double>(parts);
    return {};
}

} // namespace

NumberParts pp::splitNumber(std::string_view text) {
    NumberParts parts{baseByPrefix(text)};
    const std::size_t start = parts.base == 10 ? 0 : 2;
    const int digitBase = std::max(parts.base, 10);
    auto digitsEnd = skipDigits(text, start, digitBase);
    if (text.substr(digitsEnd).starts_with('.'))
        digitsEnd = skipDigits(text, digitsEnd + 1, digitBase);
    auto end = digitsEnd;
    if (hasLetter(text, end, parts.base == 16 ? 'p' : 'e')) {
        const auto sign = text.substr(end + 1, 1);
        end = skipDigits(text, end + (sign == "+" || sign == "-" ? 2 : 1), 10);
    }
    parts.prefix = text.substr(0, start);
    parts.digits = text.substr(start, digitsEnd - start);
    parts.exponent = text.substr(digitsEnd, end - digitsEnd);
    parts.suffix = text.substr(end);
    if (parts.base == 10 && parts.digits.size() > 1 && text[0] == '0' && !parts.isFloating())
        return {8, text.substr(0, 1), parts.digits.substr(1), {}, parts.suffix};
    return parts;
}

NumberLiteral readNumber(const Token& token, Diagnostics& diagnostics) {
    const auto parts = pp::splitNumber(token.text);
    NumberLiteral literal{.isDecimal = parts.base == 10};
    const auto problem = parts.isFloating() ? readFloating(parts, literal) : readInteger(parts, literal);
    if (!problem.empty()) {
        diagnostics.error(token.site, "{}", problem);
        return {};
    }
    if (std::isinf(literal.floating))
        diagnostics.warning(token.site, "floating constant exceeds range of '{}'",
                            literal.hasFloatSuffix ? "float" : "double");
    return literal;
}

} // namespace diorama::c
