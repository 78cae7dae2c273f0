#include "plugins/sm64/models/vertex_text.h"

#include <algorithm>
#include <charconv>
#include <optional>
#include <span>
#include <utility>

namespace diorama::sm64 {
namespace {

constexpr auto npos = std::string_view::npos;

bool isBlank(char character) {
    return character == ' ' || character == '\t' || character == '\r' || character == '\n';
}

/// Takes a decimal or hexadecimal integer, with its sign.
std::optional<std::int64_t> takeInteger(std::string_view& text) {
    const bool isNegative = text.starts_with('-');
    auto digits = text.substr(isNegative ? 1 : 0);
    const bool isHexadecimal = digits.starts_with("0x");
    digits.remove_prefix(isHexadecimal ? 2 : 0);
    std::uint16_t value = 0;
    const auto [end, error] =
        std::from_chars(digits.data(), digits.data() + digits.size(), value, isHexadecimal ? 16 : 10);
    const bool isOctal = !isHexadecimal && end - digits.data() > 1 && digits[0] == '0';
    if (error != std::errc() || isOctal)
        return std::nullopt;
    text.remove_prefix(static_cast<std::size_t>(end - text.data()));
    return isNegative ? -value : value;
}

/// Up to the brace that closes the list. 0 if anything else is in it.
std::size_t lengthOfPlainList(std::string_view text) {
    auto rest = text;
    bool followsNumber = false;
    for (int depth = 0; !rest.empty();) {
        const char character = rest.front();
        if (character == '}' && depth-- == 0)
            return text.size() - rest.size();
        depth += character == '{' ? 1 : 0;
        if (character == '{' || character == '}' || character == ',' || isBlank(character)) {
            followsNumber = followsNumber && isBlank(character);
            rest.remove_prefix(1);
        } else if (std::exchange(followsNumber, true) || !takeInteger(rest)) {
            break;
        }
    }
    return 0;
}

} // namespace

std::string withVerticesQuoted(std::string source) {
    const std::string_view text = source;
    for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
        end = std::min(text.find('\n', start), text.size());
        auto line = text.substr(start, end - start);
        line.remove_suffix(line.ends_with('\r') ? 1 : 0);
        if (!line.ends_with("= {") || line.find("Vtx ") == npos || line.find_first_of("/#") != npos)
            continue;
        const auto first = start + line.size();
        const auto list = text.substr(first, lengthOfPlainList(text.substr(first)));
        const auto brace = std::ranges::find_if_not(list, isBlank);
        // The quotes take the place of two blanks.
        if (brace == list.end() || *brace != '{' || !isBlank(list.back()))
            continue;
        const std::span contents(source.data() + first, list.size());
        std::ranges::replace_if(contents, isBlank, ' ');
        contents.front() = contents.back() = '"';
        end = first + list.size();
    }
    return source;
}

bool areQuotedVertices(std::string_view token) {
    const auto first = token.find_first_not_of(' ', 1);
    return token.starts_with('"') && first != npos && token[first] == '{';
}

std::vector<std::int64_t> quotedNumbers(std::string_view token) {
    std::vector<std::int64_t> numbers;
    while (!token.empty()) {
        const bool startsNumber = token[0] == '-' || (token[0] >= '0' && token[0] <= '9');
        if (const auto number = startsNumber ? takeInteger(token) : std::nullopt)
            numbers.push_back(*number);
        else
            token.remove_prefix(1);
    }
    return numbers;
}

} // namespace diorama::sm64
