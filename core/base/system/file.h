// What safe writing needs of a file, and the standard library lacks.
#pragma once

#include <tl/expected.hpp>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <utility>

namespace diorama {

/// Why something could not be done; empty if it was.
using Failure = std::optional<std::string>;

/// A file that is open for writing.
class SystemFile {
public:
    /// Fails if the name is taken.
    static tl::expected<SystemFile, std::string> create(const std::filesystem::path& path);
    /// Empty if it is gone, or if a living process has locked it.
    static std::optional<SystemFile> claim(const std::filesystem::path& path);

    SystemFile(SystemFile&& other) noexcept : handle_(std::exchange(other.handle_, -1)) {}
    SystemFile& operator=(SystemFile&&) = delete;
    ~SystemFile();

    /// Until it is closed, or this process ends in any way.
    void lock() const;
    Failure append(std::string_view bytes) const;
    /// Returns once its bytes would outlast a power cut.
    Failure flush() const;
    /// As far as the file system has owners, modes and access lists.
    void copyPermissionsOf(const std::filesystem::path& other) const;

private:
    explicit SystemFile(std::intptr_t handle) : handle_(handle) {}

    /// A descriptor, or a HANDLE; -1 is none for both.
    std::intptr_t handle_;
};

/// Of a regular file that exists.
bool isWritable(const std::filesystem::path& path);
/// The file that a write to `path` would reach. It need not exist yet.
std::filesystem::path behindLinks(std::filesystem::path path);
/// Renames a file in one step, over any that has the name.
Failure replaceFile(const std::filesystem::path& from, const std::filesystem::path& to);
/// Makes the names in it outlast a power cut.
void flushFolder(const std::filesystem::path& folder);

} // namespace diorama
