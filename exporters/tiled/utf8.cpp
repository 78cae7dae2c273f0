#include "exporters/tiled/utf8.h"

#include <bit>

namespace diorama::tiled {
namespace {

int followingBytes(char32_t code) {
    return (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
}

} // namespace

void appendUtf8(std::string& to, char32_t code) {
    int following = followingBytes(code);
    const unsigned marker = following == 0 ? 0 : 0xFF80U >> following;
    to += static_cast<char>(marker | code >> (6 * following));
    while (following-- > 0)
        to += static_cast<char>(0x80 | (code >> (6 * following) & 0x3F));
}

std::optional<std::u32string> decodeUtf8(std::string_view text) {
    std::u32string codes;
    for (std::size_t at = 0; at < text.size();) {
        const auto first = static_cast<unsigned char>(text[at++]);
        const int ones = std::countl_one(first);
        if (ones == 1 || ones > 4)
            return std::nullopt;
        char32_t code = first & (0x7F >> ones);
        for (int taken = 1; taken < ones; ++taken) {
            if (at == text.size() || (text[at] & 0xC0) != 0x80)
                return std::nullopt;
            code = code << 6 | (text[at++] & 0x3F);
        }
        const bool overlong = ones != 0 && followingBytes(code) != ones - 1;
        if (overlong || code > 0x10FFFF || (code >= 0xD800 && code < 0xE000))
            return std::nullopt;
        codes += code;
    }
    return codes;
}

} // namespace diorama::tiled
