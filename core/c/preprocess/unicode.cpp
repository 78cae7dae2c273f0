#include "core/c/preprocess/unicode.h"

#include <bit>

namespace diorama::c::pp {
namespace {

std::uint32_t utf8Length(std::uint32_t value) {
    return 1U + (value >= 0x80) + (value >= 0x800) + (value >= 0x10000);
}

} // namespace

CodePoint decodeUtf8(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text[0]);
    const auto length = static_cast<std::uint32_t>(std::countl_one(lead));
    if (length == 0)
        return {lead, 1};
    if (length == 1 || length > 4 || length > text.size())
        return {};
    std::uint32_t value = lead & (0x7FU >> length);
    for (const char next : text.substr(1, length - 1)) {
        if ((next & 0xC0) != 0x80)
            return {};
        value = value << 6 | (next & 0x3F);
    }
    return isScalarValue(value) && utf8Length(value) == length ? CodePoint{value, length} : CodePoint{};
}

bool isUtf8(std::string_view text) {
    while (!text.empty()) {
        const auto length = decodeUtf8(text).length;
        if (length == 0)
            return false;
        text.remove_prefix(length);
    }
    return true;
}

void appendEncoded(std::vector<std::uint32_t>& units, std::uint32_t value, unsigned unitBytes) {
    if (unitBytes == 1 && value >= 0x80) {
        auto following = utf8Length(value) - 1;
        units.push_back((0xFF80U >> following & 0xFF) | value >> 6 * following);
        while (following-- > 0)
            units.push_back(0x80 | (value >> 6 * following & 0x3F));
    } else if (unitBytes == 2 && value >= 0x10000) {
        units.push_back(0xD800 | (value - 0x10000) >> 10);
        units.push_back(0xDC00 | (value & 0x3FF));
    } else {
        units.push_back(value);
    }
}

} // namespace diorama::c::pp
