#include "core/c/preprocess/backslashes.h"

#include "core/c/preprocess/unicode.h"

#include <algorithm>

namespace diorama::c {
namespace {

std::size_t shiftJisLength(char first) {
    const auto byte = static_cast<unsigned char>(first);
    return (byte >= 0x81 && byte <= 0x9F) || (byte >= 0xE0 && byte <= 0xFC) ? 2 : 1;
}

} // namespace

std::size_t logicalLineEnd(std::string_view text, std::size_t from) {
    for (;;) {
        const auto end = std::min(text.find_first_of("\r\n", from), text.size());
        const auto line = text.substr(from, end - from);
        if (end == text.size() || !line.substr(0, line.find_last_not_of(" \t") + 1).ends_with('\\'))
            return end;
        from = end + (text.substr(end, 2) == "\r\n" ? 2 : 1);
    }
}

bool endsShiftJisCharacter(std::string_view text, std::size_t backslash) {
    if (backslash == 0 || (text[backslash - 1] & 0x80) == 0)
        return false;
    auto at = text.find_last_of("\r\n", backslash) + 1;
    if (pp::isUtf8(text.substr(at, backslash - at)))
        return false;
    while (at < backslash)
        at += shiftJisLength(text[at]);
    return at > backslash;
}

bool hasShiftJisBackslash(std::string_view quoted) {
    if (quoted.find('\\') == std::string_view::npos || pp::isUtf8(quoted))
        return false;
    for (std::size_t at = 0; at + 1 < quoted.size(); at += shiftJisLength(quoted[at])) {
        const auto rest = quoted.substr(at + 1);
        const bool mayBeLatin1 = static_cast<unsigned char>(quoted[at]) >= 0xE0 &&
                                 (rest.starts_with("\\n") || rest.starts_with("\\t"));
        if (shiftJisLength(quoted[at]) == 2 && rest.starts_with('\\') && !mayBeLatin1)
            return true;
    }
    return false;
}

} // namespace diorama::c
