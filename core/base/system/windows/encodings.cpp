// A character at a time, because Windows does not tell how far it got with a text that it refuses.
#include "core/base/system/encodings.h"

#include "core/base/system/windows/win32.h"

#include <array>

namespace diorama {
namespace {

constexpr UINT shiftJisPage = 932;

struct Character {
    std::array<wchar_t, 2> units{};
    /// 0 if the bytes are no character.
    int count = 0;
    std::size_t bytesRead = 0;
};

Character readPaged(std::string_view bytes, UINT page, std::size_t length) {
    Character read{.bytesRead = length};
    if (length <= bytes.size())
        read.count = MultiByteToWideChar(page, MB_ERR_INVALID_CHARS, bytes.data(), static_cast<int>(length),
                                         read.units.data(), 2);
    return read;
}

Character readUtf16(std::string_view bytes, bool isBigEndian) {
    const auto unit = [&](std::size_t at) {
        if (at + 2 > bytes.size())
            return L'\0';
        const auto first = static_cast<unsigned char>(bytes[at]);
        const auto second = static_cast<unsigned char>(bytes[at + 1]);
        return static_cast<wchar_t>(isBigEndian ? first << 8 | second : second << 8 | first);
    };
    const std::array units{unit(0), unit(2)};
    if (IS_SURROGATE_PAIR(units[0], units[1]))
        return {units, 2, 4};
    if (bytes.size() < 2 || IS_HIGH_SURROGATE(units[0]) || IS_LOW_SURROGATE(units[0]))
        return {};
    return {units, 1, 2};
}

Character readFirst(std::string_view bytes, Encoding encoding) {
    const auto lead = static_cast<unsigned char>(bytes.front());
    if (encoding == Encoding::Utf8)
        return readPaged(bytes, CP_UTF8, lead < 0x80 ? 1 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4);
    if (encoding != Encoding::ShiftJis)
        return readUtf16(bytes, encoding == Encoding::Utf16BigEndian);
    // Windows makes up characters for these bytes, which the encoding leaves out.
    if (lead == 0x80 || lead == 0xA0 || lead > 0xFC)
        return {};
    return readPaged(bytes, shiftJisPage, IsDBCSLeadByteEx(shiftJisPage, lead) ? 2 : 1);
}

/// Empty if the encoding lacks it.
std::string written(const Character& character, Encoding encoding) {
    const std::wstring_view units(character.units.data(), character.count);
    if (encoding == Encoding::Utf8)
        return win32::narrow(units);
    std::string bytes;
    if (encoding == Encoding::ShiftJis) {
        BOOL isLacking = FALSE;
        bytes.resize(2);
        bytes.resize(WideCharToMultiByte(shiftJisPage, WC_NO_BEST_FIT_CHARS, units.data(), character.count,
                                         bytes.data(), 2, nullptr, &isLacking));
        return isLacking || bytes.empty() || readFirst(bytes, encoding).count == 0 ? "" : bytes;
    }
    const int firstShift = encoding == Encoding::Utf16BigEndian ? 8 : 0;
    for (const auto unit : units)
        bytes += {static_cast<char>(unit >> firstShift), static_cast<char>(unit >> (8 - firstShift))};
    return bytes;
}

} // namespace

std::string takeConverted(std::string_view& rest, Encoding from, Encoding to) {
    std::string output;
    while (!rest.empty()) {
        const auto character = readFirst(rest, from);
        const auto bytes = character.count == 0 ? "" : written(character, to);
        if (bytes.empty())
            break;
        output += bytes;
        rest.remove_prefix(character.bytesRead);
    }
    return output;
}

} // namespace diorama
