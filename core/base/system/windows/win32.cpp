#include "core/base/system/windows/win32.h"

#include <array>

namespace diorama::win32 {

std::wstring wide(std::string_view text) {
    const auto size = static_cast<int>(text.size());
    std::wstring units(text.size(), L'\0');
    units.resize(MultiByteToWideChar(CP_UTF8, 0, text.data(), size, units.data(), size));
    return units;
}

std::string narrow(std::wstring_view text) {
    constexpr int mostBytesForUnit = 3;
    const auto size = static_cast<int>(text.size());
    std::string bytes(text.size() * mostBytesForUnit, '\0');
    bytes.resize(WideCharToMultiByte(CP_UTF8, 0, text.data(), size, bytes.data(), size * mostBytesForUnit,
                                     nullptr, nullptr));
    return bytes;
}

std::string describeError(DWORD error) {
    std::array<wchar_t, 512> words{};
    const auto length = FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS, nullptr,
                                       error, 0, words.data(), words.size(), nullptr);
    auto text = narrow({words.data(), length});
    text.erase(text.find_last_not_of(". \r\n") + 1);
    return text.empty() ? "error " + std::to_string(error) : text;
}

} // namespace diorama::win32
