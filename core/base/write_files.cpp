// The only code that is specific to an operating system: the standard library cannot flush to the disk.
#include "core/base/write_files.h"

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <filesystem>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace diorama {
namespace {

namespace fs = std::filesystem;

/// Why something could not be done; empty if it was.
using Failure = std::optional<std::string>;

std::string lastError() {
    return std::generic_category().message(errno);
}

/// Follows links one by one, so that a link to a file that does not exist yet works too.
fs::path behindLinks(fs::path path) {
    constexpr int mostLinks = 40;
    std::error_code error;
    for (int links = 0; links < mostLinks && fs::is_symlink(path, error); ++links)
        path = path.parent_path() / fs::read_symlink(path, error);
    const auto canonical = fs::weakly_canonical(path, error);
    return error ? path : canonical;
}

fs::path unusedNameBeside(const fs::path& target) {
    static std::atomic<unsigned> count;
    std::error_code ignored;
    fs::path name;
    do
        name = target.parent_path() / fmt::format(".diorama-{}-{}.tmp", ::getpid(), count++);
    while (fs::exists(name, ignored));
    return name;
}

Failure whyNotReplaceable(const fs::path& target, const struct stat& status) {
    if (S_ISDIR(status.st_mode))
        return "it is a folder";
    if (!S_ISREG(status.st_mode))
        return "it is not a regular file";
    // Renaming would get round the protection, and so would being root.
    if ((status.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) == 0 || ::access(target.c_str(), W_OK) != 0)
        return "it is read-only";
    return std::nullopt;
}

Failure writeAndFlush(int descriptor, std::string_view bytes) {
    while (!bytes.empty()) {
        const auto written = ::write(descriptor, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR)
            return lastError();
        bytes.remove_prefix(written < 0 ? 0 : static_cast<std::size_t>(written));
    }
    return ::fsync(descriptor) == 0 ? Failure() : lastError();
}

/// Some file systems have no owners or modes, which is no reason to fail a save.
void copyPermissions(int descriptor, const struct stat& status) {
    if (::fchown(descriptor, status.st_uid, status.st_gid) != 0)
        std::ignore = ::fchown(descriptor, static_cast<uid_t>(-1), status.st_gid);
    ::fchmod(descriptor, status.st_mode & 07777);
}

void flushFolder(const fs::path& folder) {
    if (const int descriptor = ::open(folder.c_str(), O_RDONLY | O_CLOEXEC); descriptor >= 0) {
        ::fsync(descriptor);
        ::close(descriptor);
    }
}

/// Files written beside their targets. Whatever is not kept is taken back on destruction.
class Staging {
public:
    Staging() = default;
    Staging(const Staging&) = delete;
    Staging& operator=(const Staging&) = delete;

    ~Staging() {
        std::error_code ignored;
        for (const auto& file : files_) {
            if (!kept_ && file.placed && file.existed)
                fs::rename(file.backup, file.target, ignored);
            else if (!kept_ && file.placed)
                fs::remove(file.target, ignored);
            fs::remove(file.temporary, ignored);
            fs::remove(file.backup, ignored);
        }
        for (; !kept_ && !newFolders_.empty(); newFolders_.pop_back())
            fs::remove(newFolders_.back(), ignored);
    }

    Failure stage(const FileWrite& write) {
        if (!write.file || write.file.isBuiltIn())
            return "it is not a file on the disk";
        const auto target = behindLinks(write.file.path());
        if (std::ranges::find(files_, target, &Staged::target) != files_.end())
            return "two files would have this name";
        if (auto failure = createFolder(target.parent_path()))
            return failure;
        struct stat status{};
        const bool exists = ::stat(target.c_str(), &status) == 0;
        if (!exists && errno != ENOENT)
            return lastError();
        if (auto failure = exists ? whyNotReplaceable(target, status) : Failure())
            return failure;

        const auto temporary = unusedNameBeside(target);
        const int descriptor = ::open(temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (descriptor < 0)
            return lastError();
        files_.push_back({.target = target, .temporary = temporary, .existed = exists});
        if (exists)
            copyPermissions(descriptor, status);
        const auto failure = writeAndFlush(descriptor, write.bytes);
        return ::close(descriptor) == 0 || failure ? failure : lastError();
    }

    Failure place(std::size_t index) {
        auto& file = files_[index];
        std::error_code error;
        // A second name lets the old bytes come back if a later file cannot be placed.
        if (file.existed && index + 1 < files_.size()) {
            file.backup = unusedNameBeside(file.target);
            fs::create_hard_link(file.target, file.backup, error);
            if (error)
                fs::copy_file(file.target, file.backup, error);
        }
        if (!error)
            fs::rename(file.temporary, file.target, error);
        file.placed = !error;
        return error ? error.message() : Failure();
    }

    void keep() {
        kept_ = true;
        for (const auto& file : files_)
            flushFolder(file.target.parent_path());
        for (const auto& folder : newFolders_)
            flushFolder(folder.parent_path());
    }

private:
    struct Staged {
        fs::path target;
        fs::path temporary;
        fs::path backup;
        bool existed = false;
        bool placed = false;
    };

    Failure createFolder(const fs::path& folder) {
        std::error_code error;
        if (fs::is_directory(folder, error) || !folder.has_relative_path())
            return std::nullopt;
        if (fs::exists(folder, error))
            return fmt::format("'{}' is not a folder", FileId(folder.string()).displayPath());
        if (auto failure = createFolder(folder.parent_path()))
            return failure;
        if (fs::create_directory(folder, error))
            newFolders_.push_back(folder);
        return error ? error.message() : Failure();
    }

    std::vector<Staged> files_;
    std::vector<fs::path> newFolders_;
    bool kept_ = false;
};

} // namespace

bool writeFiles(std::span<const FileWrite> writes, Diagnostics& diagnostics) {
    const auto failed = [&](const FileWrite& write, const Failure& failure) {
        if (failure)
            diagnostics.error({}, "cannot write '{}': {}", write.file.displayPath(), *failure);
        return failure.has_value();
    };
    Staging staging;
    for (const auto& write : writes)
        if (failed(write, staging.stage(write)))
            return false;
    for (std::size_t index = 0; index < writes.size(); ++index)
        if (failed(writes[index], staging.place(index)))
            return false;
    staging.keep();
    return true;
}

bool writeFile(FileId file, std::string_view bytes, Diagnostics& diagnostics) {
    const FileWrite write{file, bytes};
    return writeFiles({&write, 1}, diagnostics);
}

} // namespace diorama
