#include "core/base/system/file.h"

#include "core/base/system/windows/win32.h"

#include <algorithm>

#include <aclapi.h>

namespace diorama {
namespace {

namespace fs = std::filesystem;

/// So that an open file can be read, renamed and deleted, as it can elsewhere.
constexpr DWORD sharedWithAll = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

HANDLE native(std::intptr_t handle) {
    return reinterpret_cast<HANDLE>(handle);
}

HANDLE openFile(const fs::path& path, DWORD access, DWORD disposition) {
    return CreateFileW(path.c_str(), access, sharedWithAll, nullptr, disposition, FILE_ATTRIBUTE_NORMAL,
                       nullptr);
}

/// Nobody else can read locked bytes, so the lock is on one that no file reaches.
bool lockFarByte(HANDLE file, DWORD flags) {
    OVERLAPPED place{};
    place.OffsetHigh = 0x7FFFFFFF;
    return LockFileEx(file, LOCKFILE_EXCLUSIVE_LOCK | flags, 0, 1, 0, &place);
}

} // namespace

tl::expected<SystemFile, std::string> SystemFile::create(const fs::path& path) {
    auto* handle = openFile(path, GENERIC_WRITE, CREATE_NEW);
    if (handle == INVALID_HANDLE_VALUE)
        return tl::unexpected(win32::describeError());
    return SystemFile(reinterpret_cast<std::intptr_t>(handle));
}

std::optional<SystemFile> SystemFile::claim(const fs::path& path) {
    auto* handle = openFile(path, GENERIC_WRITE, OPEN_EXISTING);
    SystemFile file(reinterpret_cast<std::intptr_t>(handle));
    if (handle == INVALID_HANDLE_VALUE || !lockFarByte(handle, LOCKFILE_FAIL_IMMEDIATELY))
        return std::nullopt;
    SetFilePointerEx(handle, {}, nullptr, FILE_END);
    return file;
}

SystemFile::~SystemFile() {
    if (native(handle_) != INVALID_HANDLE_VALUE)
        CloseHandle(native(handle_));
}

void SystemFile::lock() const {
    lockFarByte(native(handle_), 0);
}

Failure SystemFile::append(std::string_view bytes) const {
    constexpr std::size_t mostAtOnce = 16 << 20;
    for (DWORD written = 0; !bytes.empty(); bytes.remove_prefix(written))
        if (!WriteFile(native(handle_), bytes.data(), static_cast<DWORD>(std::min(bytes.size(), mostAtOnce)),
                       &written, nullptr))
            return win32::describeError();
    return std::nullopt;
}

Failure SystemFile::flush() const {
    return FlushFileBuffers(native(handle_)) ? Failure() : win32::describeError();
}

// Only an administrator can give a file away, so the owner is not copied.
void SystemFile::copyPermissionsOf(const fs::path& other) const {
    PACL list = nullptr;
    PSECURITY_DESCRIPTOR descriptor = nullptr;
    if (GetNamedSecurityInfoW(other.c_str(), SE_FILE_OBJECT, DACL_SECURITY_INFORMATION, nullptr, nullptr,
                              &list, nullptr, &descriptor) != ERROR_SUCCESS)
        return;
    SECURITY_DESCRIPTOR_CONTROL control = 0;
    DWORD revision = 0;
    GetSecurityDescriptorControl(descriptor, &control, &revision);
    const auto inheritance = (control & SE_DACL_PROTECTED) != 0 ? PROTECTED_DACL_SECURITY_INFORMATION
                                                                : UNPROTECTED_DACL_SECURITY_INFORMATION;
    if (const auto file =
            win32::owned(ReOpenFile(native(handle_), READ_CONTROL | WRITE_DAC, sharedWithAll, 0)))
        SetSecurityInfo(file.get(), SE_FILE_OBJECT, DACL_SECURITY_INFORMATION | inheritance, nullptr, nullptr,
                        list, nullptr);
    LocalFree(descriptor);
}

bool isWritable(const fs::path& path) {
    // A file that cannot be asked has every attribute.
    if ((GetFileAttributesW(path.c_str()) & FILE_ATTRIBUTE_READONLY) != 0)
        return false;
    // One that is only in use may be free by the time it is replaced.
    return win32::owned(openFile(path, GENERIC_WRITE, OPEN_EXISTING)) ||
           GetLastError() == ERROR_SHARING_VIOLATION;
}

fs::path behindLinks(fs::path path) {
    const auto file = win32::owned(openFile(path, 0, OPEN_EXISTING));
    if (!file)
        return path;
    const auto real = win32::textFrom(
        [&](wchar_t* into, DWORD room) { return GetFinalPathNameByHandleW(file.get(), into, room, 0); });
    constexpr std::wstring_view prefix = LR"(\\?\)";
    // A network drive comes back as its server's name, which `fs::path` does not take apart rightly.
    const bool isOnDrive = real.starts_with(prefix) && real.find(L':') == prefix.size() + 1;
    return isOnDrive ? fs::path(real.substr(prefix.size())) : path;
}

Failure replaceFile(const fs::path& from, const fs::path& to) {
    // Virus scanners and indexers hold a new file open for a moment.
    constexpr DWORD longestPauseMilliseconds = 512;
    for (DWORD pause = 1;; pause *= 2) {
        if (MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH))
            return std::nullopt;
        const auto error = GetLastError();
        if (error != ERROR_ACCESS_DENIED && error != ERROR_SHARING_VIOLATION)
            return win32::describeError(error);
        if (pause > longestPauseMilliseconds)
            return "another program has it open, or it is protected";
        Sleep(pause);
    }
}

// NTFS keeps names in a journal, and `replaceFile` writes through.
void flushFolder(const fs::path&) {}

} // namespace diorama
