// Windows' own header, and what every file that calls it needs.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#define WIN32_LEAN_AND_MEAN
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>

namespace diorama::win32 {

struct HandleCloser {
    void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using Handle = std::unique_ptr<void, HandleCloser>;

/// Null for either of the two values by which a call says that it failed.
inline Handle owned(HANDLE handle) {
    return Handle(handle == INVALID_HANDLE_VALUE ? nullptr : handle);
}

/// What is not UTF-8 becomes U+FFFD.
std::wstring wide(std::string_view text);
std::string narrow(std::wstring_view text);

/// The system's words for it, in the user's language.
std::string describeError(DWORD error = GetLastError());

/// For a call that takes a buffer and its size, and answers with the length or with the size that it needs.
/// Empty if the call fails.
template <class Call>
std::wstring textFrom(Call call) {
    std::wstring text(MAX_PATH, L'\0');
    for (;;) {
        const auto room = static_cast<DWORD>(text.size());
        text.resize(call(text.data(), room));
        if (text.size() < room)
            return text;
        text += L'\0';
    }
}

} // namespace diorama::win32
