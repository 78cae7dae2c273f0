#include "core/base/system/file.h"

#include <cerrno>
#include <cstdio>
#include <tuple>

#include <fcntl.h>
#include <linux/limits.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

namespace diorama {
namespace {

std::string lastError() {
    return std::generic_category().message(errno);
}

} // namespace

tl::expected<SystemFile, std::string> SystemFile::create(const std::filesystem::path& path) {
    const int handle = ::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (handle < 0)
        return tl::unexpected(lastError());
    return SystemFile(handle);
}

std::optional<SystemFile> SystemFile::claim(const std::filesystem::path& path) {
    SystemFile file(::open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
    if (file.handle_ < 0 || ::flock(file.handle_, LOCK_EX | LOCK_NB) != 0)
        return std::nullopt;
    return file;
}

SystemFile::~SystemFile() {
    if (handle_ >= 0)
        ::close(handle_);
}

void SystemFile::lock() const {
    while (::flock(handle_, LOCK_EX) != 0 && errno == EINTR) {
    }
}

Failure SystemFile::append(std::string_view bytes) const {
    while (!bytes.empty()) {
        const auto written = ::write(handle_, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR)
            return lastError();
        bytes.remove_prefix(written < 0 ? 0 : static_cast<std::size_t>(written));
    }
    return std::nullopt;
}

Failure SystemFile::flush() const {
    return ::fsync(handle_) == 0 ? Failure() : lastError();
}

void SystemFile::copyPermissionsOf(const std::filesystem::path& other) const {
    struct stat status{};
    if (::stat(other.c_str(), &status) != 0)
        return;
    if (::fchown(handle_, status.st_uid, status.st_gid) != 0)
        std::ignore = ::fchown(handle_, static_cast<uid_t>(-1), status.st_gid);
    constexpr auto* accessList = "system.posix_acl_access";
    std::string list(XATTR_SIZE_MAX, '\0');
    if (const auto size = ::getxattr(other.c_str(), accessList, list.data(), list.size()); size > 0)
        ::fsetxattr(handle_, accessList, list.data(), static_cast<std::size_t>(size), 0);
    else
        ::fremovexattr(handle_, accessList);
    ::fchmod(handle_, status.st_mode & 07777);
}

bool isWritable(const std::filesystem::path& path) {
    // Root may write any file, but whoever took every write bit away meant it for root too.
    struct stat status{};
    return ::stat(path.c_str(), &status) == 0 && (status.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) != 0 &&
           ::access(path.c_str(), W_OK) == 0;
}

// One by one, so that a link to a file that does not exist yet works too.
std::filesystem::path behindLinks(std::filesystem::path path) {
    constexpr int mostLinks = 40;
    std::error_code error;
    for (int links = 0; links < mostLinks && std::filesystem::is_symlink(path, error); ++links)
        path = path.parent_path() / std::filesystem::read_symlink(path, error);
    const auto canonical = std::filesystem::weakly_canonical(path, error);
    return error ? path : canonical;
}

Failure replaceFile(const std::filesystem::path& from, const std::filesystem::path& to) {
    return ::rename(from.c_str(), to.c_str()) == 0 ? Failure() : lastError();
}

void flushFolder(const std::filesystem::path& folder) {
    if (const int handle = ::open(folder.c_str(), O_RDONLY | O_CLOEXEC); handle >= 0) {
        ::fsync(handle);
        ::close(handle);
    }
}

} // namespace diorama
