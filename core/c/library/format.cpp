#include "core/c/library/format.h"

#include "core/c/library/format_reader.h"

#include <charconv>
#include <cmath>

namespace diorama::c {
namespace {

using namespace library;

/// Keeps a wild width or precision from exhausting the host's memory.
constexpr std::int64_t maxFieldBytes = 1 << 20;
constexpr std::size_t maxTextBytes = 16 << 20;

struct Specification {
    bool leftAligned = false;
    bool zeroPadded = false;
    bool alternative = false;
    /// What stands before a number that is not negative.
    std::string_view plus;
    std::size_t width = 0;
    std::optional<int> precision;
    LengthModifier length;
    char conversion = 0;
};

/// Zeros for padding go between the two parts.
struct Field {
    std::string prefix;
    std::string body;
    bool takesZeros = false;
};

void readFlags(FormatReader& format, Specification& spec) {
    for (;; format.take()) {
        switch (format.peek()) {
        case '-': spec.leftAligned = true; break;
        case '0': spec.zeroPadded = true; break;
        case '#': spec.alternative = true; break;
        case '+': spec.plus = "+"; break;
        case ' ': spec.plus = spec.plus.empty() ? " " : spec.plus; break;
        case '\'': break;
        default: return;
        }
    }
}

Specification readSpecification(Call& call, FormatReader& format, VariadicArguments& arguments) {
    const auto readAmount = [&] {
        const std::int64_t amount = format.skip('*') ? arguments.takeInt() : format.takeNumber();
        if (std::abs(amount) > maxFieldBytes)
            call.fail("a width or precision of {} is too large to print", amount);
        return static_cast<int>(amount);
    };
    Specification spec;
    readFlags(format, spec);
    const int width = readAmount();
    spec.leftAligned |= width < 0;
    spec.width = static_cast<std::size_t>(std::abs(width));
    if (format.skip('.'))
        if (const int precision = readAmount(); precision >= 0)
            spec.precision = precision;
    spec.length = format.takeLength(call.model());
    spec.conversion = format.take();
    return spec;
}

Field integerField(std::uint64_t bits, const Specification& spec) {
    const int kind = lowered(spec.conversion);
    const bool isSigned = kind == 'd' || kind == 'i';
    const auto mask = UINT64_MAX >> (64 - 8 * spec.length.integerBytes);
    const bool negative = isSigned && (bits & mask) > mask / 2;
    const auto magnitude = (negative ? 0 - bits : bits) & mask;
    const int base = kind == 'x' ? 16 : kind == 'o' ? 8 : kind == 'b' ? 2 : 10;

    Field field{.takesZeros = !spec.precision};
    std::array<char, 64> digits{};
    if (magnitude != 0)
        field.body.assign(digits.data(), std::to_chars(digits.begin(), digits.end(), magnitude, base).ptr);
    const auto least = static_cast<std::size_t>(spec.precision.value_or(1));
    field.body.insert(0, least - std::min(least, field.body.size()), '0');
    if (isSigned)
        field.prefix = negative ? "-" : spec.plus;
    else if (spec.alternative && base == 8 && !field.body.starts_with('0'))
        field.body.insert(0, 1, '0');
    else if (spec.alternative && (base == 16 || base == 2) && magnitude != 0)
        field.prefix = {'0', static_cast<char>(kind)};
    return field;
}

Field pointerField(Address address, Specification spec) {
    if (address == 0)
        return {.body = "(nil)"};
    spec.alternative = true;
    spec.conversion = 'x';
    spec.length.integerBytes = sizeof(Address);
    return integerField(address, spec);
}

std::string digitsOf(double magnitude, std::chars_format style, std::optional<int> precision) {
    // The largest double has 309 digits before the point.
    std::string text(320 + static_cast<std::size_t>(precision.value_or(0)), '\0');
    auto* end = text.data() + text.size();
    end = precision ? std::to_chars(text.data(), end, magnitude, style, *precision).ptr
                    : std::to_chars(text.data(), end, magnitude, style).ptr;
    text.resize(static_cast<std::size_t>(end - text.data()));
    return text;
}

/// "%#g", which keeps its trailing zeros.
std::string significantDigitsOf(double magnitude, int digits) {
    auto scientific = digitsOf(magnitude, std::chars_format::scientific, digits - 1);
    const int exponent = std::stoi(scientific.substr(scientific.find('e') + 1));
    if (exponent < -4 || exponent >= digits)
        return scientific;
    return digitsOf(magnitude, std::chars_format::fixed, digits - 1 - exponent);
}

std::string finiteText(double magnitude, const Specification& spec) {
    const int precision = spec.precision.value_or(6);
    switch (lowered(spec.conversion)) {
    case 'f': return digitsOf(magnitude, std::chars_format::fixed, precision);
    case 'e': return digitsOf(magnitude, std::chars_format::scientific, precision);
    case 'a': return digitsOf(magnitude, std::chars_format::hex, spec.precision);
    default: break;
    }
    return spec.alternative ? significantDigitsOf(magnitude, std::max(precision, 1))
                            : digitsOf(magnitude, std::chars_format::general, std::max(precision, 1));
}

Field floatingField(double number, const Specification& spec) {
    Field field{std::string(std::signbit(number) ? "-" : spec.plus)};
    if (!std::isfinite(number)) {
        field.body = std::isnan(number) ? "nan" : "inf";
        return field;
    }
    const bool isHex = lowered(spec.conversion) == 'a';
    field.prefix += isHex ? "0x" : "";
    field.body = finiteText(std::abs(number), spec);
    field.takesZeros = true;
    if (spec.alternative && field.body.find('.') == std::string::npos)
        field.body.insert(std::min(field.body.find(isHex ? 'p' : 'e'), field.body.size()), 1, '.');
    return field;
}

Field stringField(Call& call, Address address, const Specification& spec) {
    const auto limit = static_cast<Size>(spec.precision.value_or(maxTextBytes + 1));
    if (address == 0)
        return {.body = limit >= 6 ? "(null)" : ""};
    if (!spec.length.isLong)
        return {.body = std::string(call.memory().readString(address, limit))};
    Field field;
    for (; field.body.size() < limit && call.memory().peek<std::uint32_t>(address) != 0; address += 4)
        field.body += static_cast<char>(call.memory().read<std::uint32_t>(address));
    return field;
}

Field convert(Call& call, const Specification& spec, VariadicArguments& arguments) {
    const auto isOneOf = [&](std::string_view set) {
        return set.find(spec.conversion) != std::string_view::npos;
    };
    if (isOneOf("diuoxXbB"))
        return integerField(arguments.take<std::uint64_t>(), spec);
    if (isOneOf("fFeEgGaA"))
        return floatingField(
            arguments.take<double>(spec.length.isLongDouble ? call.model().longDoubleBytes : 8), spec);
    switch (spec.conversion) {
    case 'c': return {.body = std::string(1, arguments.take<char>())};
    case 's': return stringField(call, arguments.take<Address>(), spec);
    case 'p': return pointerField(arguments.take<Address>(), spec);
    case '\0': call.fail("the format ends in the middle of a conversion; write '%%' for a percent sign");
    default: call.fail("'%{}' is not a conversion; write '%%' for a percent sign", spec.conversion);
    }
}

void appendPadded(std::string& text, const Field& field, const Specification& spec) {
    const auto start = text.size();
    const auto padding = spec.width - std::min(spec.width, field.prefix.size() + field.body.size());
    const bool withZeros = spec.zeroPadded && field.takesZeros && !spec.leftAligned;
    text.append(spec.leftAligned || withZeros ? 0 : padding, ' ').append(field.prefix);
    text.append(withZeros ? padding : 0, '0').append(field.body).append(spec.leftAligned ? padding : 0, ' ');
    if (isUpper(spec.conversion))
        for (auto& character : std::span(text).subspan(start))
            character = static_cast<char>(raised(character));
}

} // namespace

std::string formatText(Call& call, Address format, Address firstArgument) {
    const auto written = call.memory().readString(format);
    call.chargeForBytes(written.size());
    FormatReader reader(written);
    VariadicArguments arguments(call, firstArgument);
    std::string text;
    while (!reader.atEnd()) {
        if (!reader.skip('%')) {
            text += reader.take();
            continue;
        }
        const auto spec = readSpecification(call, reader, arguments);
        // Digits that are worked out may be dropped again.
        call.chargeForBytes(static_cast<std::size_t>(spec.precision.value_or(0)));
        if (spec.conversion == '%')
            text += '%';
        else if (spec.conversion == 'n')
            writeInteger(call, arguments.take<Address>(), text.size(), spec.length.integerBytes);
        else
            appendPadded(text, convert(call, spec, arguments), spec);
        if (text.size() > maxTextBytes)
            call.fail("the formatted text is too long: more than {} MB", maxTextBytes >> 20);
    }
    call.chargeForBytes(text.size());
    return text;
}

} // namespace diorama::c
