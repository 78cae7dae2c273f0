// Running another program, for the rare job that only it can do.
#pragma once

#include <tl/expected.hpp>

#include <chrono>
#include <cstdint>
#include <string>
#include <vector>

namespace diorama {

/// A new folder that only this user can read. It is deleted, with what it holds, when this goes.
class TemporaryFolder {
public:
    TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder();

    /// Empty if it could not be made.
    const std::string& path() const { return path_; }

private:
    std::string path_;
};

struct ProgramResult {
    static constexpr std::size_t mostOutput = 4096;

    int status = 0;
    /// The end of what it printed, on both streams.
    std::string output;
};

/// Finds `arguments[0]` on the PATH and runs it with no shell and no input. The error is a reason that can
/// follow the program's name, such as "is not installed".
tl::expected<ProgramResult, std::string> runProgram(std::vector<std::string> arguments,
                                                    std::chrono::milliseconds limit);

/// Stops what `startInShell` started, and all that it has started in turn.
void stopProcessTree(std::int64_t leader);

} // namespace diorama
