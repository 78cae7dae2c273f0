#include "core/base/numbers.h"

#include "core/base/text.h"

#include <charconv>
#include <cmath>
#include <limits>

namespace diorama {
namespace {

/// True if it was a minus.
bool takeSign(std::string_view& text) {
    const bool negative = text.starts_with('-');
    if (negative || text.starts_with('+'))
        text.remove_prefix(1);
    return negative;
}

bool takeHexPrefix(std::string_view& text) {
    const bool hex = text.starts_with("0x") || text.starts_with("0X");
    if (hex)
        text.remove_prefix(2);
    return hex;
}

template <class Number, class Format>
std::optional<Number> parseUnsigned(std::string_view text, Format format) {
    Number number{};
    const auto* end = text.data() + text.size();
    const auto result = std::from_chars(text.data(), end, number, format);
    if (result.ec != std::errc() || result.ptr != end || text.starts_with('-'))
        return std::nullopt;
    return number;
}

} // namespace

std::optional<std::int64_t> parseInteger(std::string_view text) {
    // Nearly all are plain decimals, and a table has millions.
    std::int64_t plain = 0;
    const auto* end = text.data() + text.size();
    if (const auto result = std::from_chars(text.data(), end, plain);
        result.ec == std::errc() && result.ptr == end)
        return plain;
    text = trim(text);
    const bool negative = takeSign(text);
    const int base = takeHexPrefix(text) ? 16 : 10;
    const auto magnitude = parseUnsigned<std::uint64_t>(text, base);
    const auto limit = std::uint64_t{std::numeric_limits<std::int64_t>::max()} + (negative ? 1 : 0);
    if (!magnitude || *magnitude > limit)
        return std::nullopt;
    return static_cast<std::int64_t>(negative ? 0 - *magnitude : *magnitude);
}

std::optional<double> parseReal(std::string_view text) {
    if (const auto integer = parseInteger(text))
        return static_cast<double>(*integer);
    text = trim(text);
    const bool negative = takeSign(text);
    const auto magnitude = parseUnsigned<double>(text, std::chars_format::general);
    if (!magnitude || !std::isfinite(*magnitude))
        return std::nullopt;
    return negative ? -*magnitude : *magnitude;
}

} // namespace diorama
