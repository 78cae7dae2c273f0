#include "core/base/system/process.h"

#include "core/base/system/shell.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <system_error>

namespace diorama {
namespace {

/// Gives 0 or an error number.
int start(std::vector<std::string>& arguments, int output, pid_t& child) {
    std::vector<char*> pointers;
    for (auto& argument : arguments)
        pointers.push_back(argument.data());
    pointers.push_back(nullptr);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
    const int error = posix_spawnp(&child, pointers.front(), &actions, nullptr, pointers.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

/// Waits a moment for output. False once there will be no more.
bool collect(int input, std::string& output) {
    pollfd waiting{input, POLLIN, 0};
    if (poll(&waiting, 1, 20) <= 0)
        return true;
    std::array<char, ProgramResult::mostOutput> buffer{};
    const auto size = read(input, buffer.data(), buffer.size());
    if (size > 0)
        output.append(buffer.data(), size);
    if (output.size() > ProgramResult::mostOutput)
        output.erase(0, output.size() - ProgramResult::mostOutput);
    return size != 0;
}

} // namespace

TemporaryFolder::TemporaryFolder() {
    std::error_code error;
    auto pattern = (std::filesystem::temp_directory_path(error) / "diorama-XXXXXX").string();
    if (!error && mkdtemp(pattern.data()))
        path_ = std::move(pattern);
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    if (!path_.empty())
        std::filesystem::remove_all(path_, ignored);
}

tl::expected<ProgramResult, std::string> runProgram(std::vector<std::string> arguments,
                                                    std::chrono::milliseconds limit) {
    std::array<int, 2> ends{-1, -1};
    pid_t child = 0;
    const int error = pipe2(ends.data(), O_CLOEXEC) == 0 ? start(arguments, ends[1], child) : errno;
    close(ends[1]);
    if (error != 0) {
        close(ends[0]);
        return tl::unexpected(error == ENOENT ? "is not installed"
                                              : "cannot start: " + std::generic_category().message(error));
    }
    ProgramResult result;
    int status = 0;
    bool ended = false;
    const auto deadline = std::chrono::steady_clock::now() + limit;
    while (!ended && std::chrono::steady_clock::now() < deadline) {
        if (collect(ends[0], result.output))
            continue;
        ended = waitpid(child, &status, WNOHANG) != 0;
        if (!ended)
            poll(nullptr, 0, 1);
    }
    close(ends[0]);
    if (!ended) {
        kill(child, SIGKILL);
        waitpid(child, &status, 0);
        return tl::unexpected<std::string>("took too long, and was stopped");
    }
    if (!WIFEXITED(status))
        return tl::unexpected<std::string>("crashed");
    result.status = WEXITSTATUS(status);
    return result;
}

void leadProcessTree() {
    setpgid(0, 0);
}

void stopProcessTree(std::int64_t leader) {
    if (leader > 0)
        kill(-static_cast<pid_t>(leader), SIGTERM);
}

} // namespace diorama
