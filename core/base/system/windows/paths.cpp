#include "core/base/system/paths.h"

#include "core/base/system/windows/win32.h"

#include <algorithm>

namespace diorama {

std::size_t rootLength(std::string_view path) {
    constexpr std::string_view afterDrive = ":/";
    return !path.empty() && path.substr(1).starts_with(afterDrive) ? 1 + afterDrive.size() : 0;
}

std::string absolutePath(std::string_view written) {
    const auto name = win32::wide(written);
    const auto full = win32::textFrom(
        [&](wchar_t* into, DWORD room) { return GetFullPathNameW(name.c_str(), room, into, nullptr); });
    auto path = win32::narrow(full.empty() ? name : full);
    std::ranges::replace(path, '\\', '/');
    return path;
}

std::string legalPath(std::string_view written) {
    return win32::narrow(win32::wide(written));
}

bool namesIgnoreCase() {
    return true;
}

std::string cacheFolder() {
    const auto folder = win32::textFrom(
        [](wchar_t* into, DWORD room) { return GetEnvironmentVariableW(L"LOCALAPPDATA", into, room); });
    return folder.empty() ? "" : absolutePath(win32::narrow(folder) + "/Diorama/cache");
}

} // namespace diorama
