#include "core/level/number_text.h"

#include "core/base/numbers.h"
#include "core/base/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace diorama {
namespace {

struct Parts {
    bool isNegative = false;
    std::string_view prefix;
    std::string_view digits;
    std::string_view suffix;
    int base = 10;
    bool isReal = false;
};

Parts split(std::string_view text) {
    Parts parts;
    text = trim(text);
    parts.isNegative = text.starts_with('-');
    if (parts.isNegative || text.starts_with('+'))
        text = trim(text.substr(1));
    const auto start = toLower(text.substr(0, 2));
    parts.base = start == "0x" ? 16 : start == "0b" ? 2 : 10;
    parts.isReal = parts.base == 10 && text.find_first_of(".eE") != std::string_view::npos;
    const auto end = text.find_last_not_of(parts.isReal ? "fFlL" : "uUlL") + 1;
    if (parts.base == 10 && !parts.isReal && end > 1 && text.starts_with('0'))
        parts.base = 8;
    parts.prefix = text.substr(0, parts.base == 10 ? 0 : parts.base == 8 ? 1 : 2);
    parts.digits = text.substr(0, end).substr(parts.prefix.size());
    parts.suffix = text.substr(end);
    return parts;
}

std::string wholeDigits(const Parts& parts, std::uint64_t size) {
    const auto width = parts.digits.size();
    switch (parts.base) {
    case 2: return fmt::format("{:0{}b}", size, width);
    case 8: return fmt::format("{:0{}o}", size, width);
    case 16:
        return parts.digits.find_first_of("abcdef") == std::string_view::npos
                   ? fmt::format("{:0{}X}", size, width)
                   : fmt::format("{:0{}x}", size, width);
    default: return std::to_string(size);
    }
}

} // namespace

std::optional<double> readNumberText(std::string_view text) {
    const auto parts = split(text);
    std::optional<double> size;
    if (parts.isReal) {
        size = parseReal(parts.digits);
    } else {
        std::uint64_t whole = 0;
        const auto* end = parts.digits.data() + parts.digits.size();
        const auto read = std::from_chars(parts.digits.data(), end, whole, parts.base);
        if (read.ec == std::errc() && read.ptr == end)
            size = static_cast<double>(whole);
    }
    return size && parts.isNegative ? -*size : size;
}

std::string rewriteNumberText(std::string_view text, double value) {
    const auto parts = split(text);
    const auto* sign = value < 0 ? "-" : "";
    const double size = std::abs(value);
    if (!parts.isReal && size == std::floor(size))
        return fmt::format("{}{}{}{}", sign, parts.prefix,
                           wholeDigits(parts, static_cast<std::uint64_t>(size)), parts.suffix);
    auto digits = fmt::format("{:.9g}", size);
    if (digits.find_first_of(".e") == std::string::npos)
        digits += ".0";
    return fmt::format("{}{}{}", sign, digits, parts.isReal ? parts.suffix : "");
}

} // namespace diorama
