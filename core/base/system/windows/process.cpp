#include "core/base/system/process.h"

#include "core/base/system/paths.h"
#include "core/base/system/windows/win32.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <random>

#include <tlhelp32.h>

namespace diorama {
namespace {

using win32::Handle;

/// A program splits its own command line, and backslashes are special only before a quote.
std::string quotedArgument(std::string_view argument) {
    if (!argument.empty() && argument.find_first_of(" \t\n\v\"") == std::string_view::npos)
        return std::string(argument);
    std::string text = "\"";
    std::size_t backslashes = 0;
    for (const char letter : argument) {
        if (letter == '"')
            text.append(backslashes + 1, '\\');
        backslashes = letter == '\\' ? backslashes + 1 : 0;
        text += letter;
    }
    return text.append(backslashes, '\\') + '"';
}

/// Empty if there is none. Left to itself, Windows would also look in the working folder, which may be a
/// level from elsewhere.
std::wstring findProgram(const std::wstring& name) {
    const auto folders = win32::textFrom(
        [](wchar_t* into, DWORD room) { return GetEnvironmentVariableW(L"PATH", into, room); });
    return win32::textFrom([&](wchar_t* into, DWORD room) {
        return SearchPathW(folders.empty() ? L"\\" : folders.c_str(), name.c_str(), L".exe", room, into,
                           nullptr);
    });
}

/// Null if it cannot start.
Handle start(const std::wstring& program, const std::vector<std::string>& arguments, HANDLE output) {
    std::wstring line;
    for (const auto& argument : arguments)
        line.append(line.empty() ? L"" : L" ").append(win32::wide(quotedArgument(argument)));
    SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
    const auto input = win32::owned(CreateFileW(L"NUL", GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_WRITE,
                                                &inherited, OPEN_EXISTING, 0, nullptr));
    SetHandleInformation(output, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    STARTUPINFOW startup{.cb = sizeof startup,
                         .dwFlags = STARTF_USESTDHANDLES,
                         .hStdInput = input.get(),
                         .hStdOutput = output,
                         .hStdError = output};
    PROCESS_INFORMATION started{};
    if (!CreateProcessW(program.c_str(), line.data(), nullptr, nullptr, TRUE, CREATE_NO_WINDOW, nullptr,
                        nullptr, &startup, &started))
        return nullptr;
    CloseHandle(started.hThread);
    return Handle(started.hProcess);
}

/// False if nothing was waiting.
bool collect(HANDLE input, std::string& output) {
    std::array<char, ProgramResult::mostOutput> buffer{};
    DWORD size = 0;
    if (!PeekNamedPipe(input, nullptr, 0, nullptr, &size, nullptr) || size == 0 ||
        !ReadFile(input, buffer.data(), std::min<DWORD>(size, buffer.size()), &size, nullptr))
        return false;
    output.append(buffer.data(), size);
    output.erase(0, output.size() - std::min(output.size(), buffer.size()));
    return true;
}

FILETIME birthOf(HANDLE process) {
    std::array<FILETIME, 4> times{};
    GetProcessTimes(process, &times[0], &times[1], &times[2], &times[3]);
    return times[0];
}

/// An id is used again, so a process that is older than its parent is a stranger's orphan.
void stopWithChildren(DWORD id, FILETIME parentsBirth) {
    const Handle process(OpenProcess(PROCESS_TERMINATE | PROCESS_QUERY_LIMITED_INFORMATION, FALSE, id));
    const auto birth = birthOf(process.get());
    if (!process || CompareFileTime(&birth, &parentsBirth) < 0)
        return;
    TerminateProcess(process.get(), 1);
    const auto all = win32::owned(CreateToolhelp32Snapshot(TH32CS_SNAPPROCESS, 0));
    PROCESSENTRY32W entry{.dwSize = sizeof entry};
    for (auto more = Process32FirstW(all.get(), &entry); more; more = Process32NextW(all.get(), &entry))
        if (entry.th32ParentProcessID == id && entry.th32ProcessID != id)
            stopWithChildren(entry.th32ProcessID, birth);
}

} // namespace

// It is inside the user's own temporary folder, and inherits its access list.
TemporaryFolder::TemporaryFolder() {
    const auto parent = win32::textFrom([](wchar_t* into, DWORD room) { return GetTempPathW(room, into); });
    std::random_device random;
    const auto folder = parent + L"diorama-" + std::to_wstring(random()) + std::to_wstring(random());
    if (!parent.empty() && CreateDirectoryW(folder.c_str(), nullptr))
        path_ = absolutePath(win32::narrow(folder));
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    if (!path_.empty())
        std::filesystem::remove_all(win32::wide(path_), ignored);
}

tl::expected<ProgramResult, std::string> runProgram(std::vector<std::string> arguments,
                                                    std::chrono::milliseconds limit) {
    const auto program = findProgram(win32::wide(arguments.front()));
    if (program.empty())
        return tl::unexpected<std::string>("is not installed");
    std::array<HANDLE, 2> ends{};
    const bool isPiped = CreatePipe(&ends[0], &ends[1], nullptr, 0);
    const Handle input(ends[0]);
    const Handle output(ends[1]);
    const auto child = isPiped ? start(program, arguments, output.get()) : nullptr;
    if (!child)
        return tl::unexpected("cannot start: " + win32::describeError());

    ProgramResult result;
    const auto deadline = std::chrono::steady_clock::now() + limit;
    for (bool hasEnded = false;;) {
        const bool hasMore = collect(input.get(), result.output);
        if (hasEnded && !hasMore)
            break;
        if (std::chrono::steady_clock::now() >= deadline) {
            TerminateProcess(child.get(), 1);
            WaitForSingleObject(child.get(), INFINITE);
            return tl::unexpected<std::string>("took too long, and was stopped");
        }
        hasEnded = WaitForSingleObject(child.get(), hasMore ? 0 : 5) == WAIT_OBJECT_0;
    }
    DWORD status = 0;
    GetExitCodeProcess(child.get(), &status);
    // A crash leaves the code of its exception as the status.
    if (status >> 28 == STATUS_ACCESS_VIOLATION >> 28)
        return tl::unexpected<std::string>("crashed");
    result.status = static_cast<int>(status);
    return result;
}

void stopProcessTree(std::int64_t leader) {
    if (leader > 0)
        stopWithChildren(static_cast<DWORD>(leader), {});
}

} // namespace diorama
