#include "core/c/library/numbers.h"

#include "core/base/characters.h"
#include "core/c/library/natives.h"

#include <charconv>
#include <cmath>

namespace diorama::c::library {
namespace {

/// Removes white space and a sign from the front. True for a minus.
bool takeSign(std::string_view& text) {
    while (!text.empty() && isSpace(text.front()))
        text.remove_prefix(1);
    const bool negative = text.starts_with('-');
    if (negative || text.starts_with('+'))
        text.remove_prefix(1);
    return negative;
}

bool hasHexPrefix(std::string_view text, bool mayStartWithPoint) {
    const std::size_t digit = mayStartWithPoint && text.size() > 2 && text[2] == '.' ? 3 : 2;
    return text.size() > digit && text[0] == '0' && lowered(text[1]) == 'x' && digitValue(text[digit]) < 16;
}

/// Whether a number that no floating type can hold is too large, rather than too small.
bool isHuge(std::string_view number, bool isHex) {
    const auto marker = number.find_first_of(isHex ? "pP" : "eE");
    const auto digits = number.substr(0, marker);
    const auto point = std::min(digits.find('.'), digits.size());
    auto scale = static_cast<std::int64_t>(point - digits.find_first_not_of("0.")) * (isHex ? 4 : 1);
    if (marker != std::string_view::npos)
        scale += static_cast<std::int64_t>(parseInteger(number.substr(marker + 1), 10, 32, true).value);
    return scale > 0;
}

std::string_view read(Call& call, Address text) {
    const auto characters = call.memory().readString(text);
    call.chargeForBytes(characters.size());
    return characters;
}

template <class T>
T report(Call& call, const Parsed<T>& parsed, Address text, Address end) {
    if (parsed.outOfRange)
        setErrno(call, ErrorNumber::Range);
    if (end != 0)
        call.memory().write<Address>(end, text + static_cast<Size>(parsed.length));
    return parsed.value;
}

template <class T>
T toInteger(Call& call, Address text, Address end, std::int32_t base) {
    if (base < 0 || base == 1 || base > 36) {
        setErrno(call, ErrorNumber::Invalid);
        return 0;
    }
    const auto parsed = parseInteger(read(call, text), base, sizeof(T) * 8, std::is_signed_v<T>);
    return static_cast<T>(report(call, parsed, text, end));
}

template <class T>
T toFloating(Call& call, Address text, Address end) {
    return report(call, parseFloating<T>(read(call, text)), text, end);
}

} // namespace

Parsed<std::uint64_t> parseInteger(std::string_view text, int base, int bits, bool isSigned) {
    auto rest = text;
    const bool negative = takeSign(rest);
    if ((base == 0 || base == 16) && hasHexPrefix(rest, false)) {
        rest.remove_prefix(2);
        base = 16;
    } else if (base == 0) {
        base = rest.starts_with('0') ? 8 : 10;
    }
    std::uint64_t magnitude = 0;
    const auto [end, error] = std::from_chars(rest.data(), rest.data() + rest.size(), magnitude, base);
    if (error == std::errc::invalid_argument)
        return {};
    const auto length = static_cast<std::size_t>(end - text.data());
    const auto allOnes = UINT64_MAX >> (64 - bits);
    const auto limit = isSigned ? allOnes / 2 + (negative ? 1 : 0) : allOnes;
    if (error == std::errc::result_out_of_range || magnitude > limit)
        return {isSigned && negative ? 0 - limit : limit, length, true};
    return {negative ? 0 - magnitude : magnitude, length};
}

template <class Floating>
Parsed<Floating> parseFloating(std::string_view text) {
    auto rest = text;
    const bool negative = takeSign(rest);
    const bool isHex = hasHexPrefix(rest, true);
    rest.remove_prefix(isHex ? 2 : 0);
    Floating value = 0;
    const auto [end, error] = std::from_chars(rest.data(), rest.data() + rest.size(), value,
                                              isHex ? std::chars_format::hex : std::chars_format::general);
    if (error == std::errc::invalid_argument || rest.starts_with('-'))
        return {};
    const bool outOfRange = error == std::errc::result_out_of_range;
    if (outOfRange)
        value = isHuge({rest.data(), end}, isHex) ? INFINITY : 0;
    return {negative ? -value : value, static_cast<std::size_t>(end - text.data()),
            outOfRange || std::fpclassify(value) == FP_SUBNORMAL};
}

template Parsed<float> parseFloating(std::string_view);
template Parsed<double> parseFloating(std::string_view);

void addConversionNatives(Natives& natives) {
    natives["strtol"] = bind(toInteger<std::int32_t>);
    natives["strtoul"] = bind(toInteger<std::uint32_t>);
    natives["strtoll"] = natives["strtoimax"] = bind(toInteger<std::int64_t>);
    natives["strtoull"] = natives["strtoumax"] = bind(toInteger<std::uint64_t>);
    natives["strtof"] = bind(toFloating<float>);
    natives["strtod"] = natives["strtold"] = bind(toFloating<double>);
    natives["atoi"] =
        bind([](Call& call, Address text) { return GuestInt{toInteger<std::int32_t>(call, text, 0, 10)}; });
    natives["atol"] =
        bind([](Call& call, Address text) { return toInteger<std::int32_t>(call, text, 0, 10); });
    natives["atoll"] =
        bind([](Call& call, Address text) { return toInteger<std::int64_t>(call, text, 0, 10); });
    natives["atof"] = bind([](Call& call, Address text) { return toFloating<double>(call, text, 0); });
}

} // namespace diorama::c::library
