// What safe writing needs of a file, and the standard library lacks.
#pragma once

#include <tl/expected.hpp>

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
    explicit SystemFile(int handle) : handle_(handle) {}

    int handle_;
};

/// Of a regular file that exists.
bool isWritable(const std::filesystem::path& path);
/// Makes the names in it outlast a power cut.
void flushFolder(const std::filesystem::path& folder);

} // namespace diorama
