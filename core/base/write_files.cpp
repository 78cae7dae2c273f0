#include "core/base/write_files.h"

#include "core/base/write_record.h"

#include <random>
#include <set>

namespace diorama {
namespace {

namespace fs = std::filesystem;

std::string uniqueName() {
    std::random_device random;
    return fmt::format("{:08x}{:08x}", random(), random());
}

std::vector<Replacement> replacementsFor(std::span<const FileWrite> writes, std::string_view name) {
    std::vector<Replacement> replacements;
    for (const auto& write : writes) {
        const auto target = behindLinks(write.file.path());
        const auto beside = [&](std::string_view kind) {
            return target.parent_path() / fmt::format(".diorama-{}-{}.{}", name, replacements.size(), kind);
        };
        replacements.push_back({target, beside("new"), beside("old")});
    }
    return replacements;
}

Failure whyNotReplaceable(const fs::path& target) {
    std::error_code error;
    const auto status = fs::status(target, error);
    if (status.type() == fs::file_type::not_found)
        return std::nullopt;
    if (error)
        return error.message();
    if (fs::is_directory(status))
        return "it is a folder";
    if (!fs::is_regular_file(status))
        return "it is not a regular file";
    // Renaming would get round the protection.
    return isWritable(target) ? Failure() : "it is read-only";
}

/// Files written beside their targets. Whatever is not kept is taken back on destruction.
class Staging {
public:
    explicit Staging(std::span<const FileWrite> writes)
        : writes_(writes), files_(replacementsFor(writes, name_)), record_(name_, files_) {}
    Staging(const Staging&) = delete;
    Staging& operator=(const Staging&) = delete;

    ~Staging() {
        std::error_code ignored;
        for (std::size_t index = 0; !kept_ && index < existed_.size(); ++index) {
            if (existed_[index])
                replaceFile(files_[index].backup, files_[index].target);
            else
                fs::remove(files_[index].target, ignored);
        }
        for (const auto& file : files_) {
            fs::remove(file.temporary, ignored);
            fs::remove(file.backup, ignored);
        }
        for (; !kept_ && !newFolders_.empty(); newFolders_.pop_back())
            fs::remove(newFolders_.back(), ignored);
    }

    Failure stage(std::size_t index) {
        const auto& [target, temporary, backup] = files_[index];
        if (!writes_[index].file || writes_[index].file.isBuiltIn())
            return "it is not a file on the disk";
        if (!targets_.insert(target).second)
            return "two files would have this name";
        if (auto failure = createFolder(target.parent_path()))
            return failure;
        if (auto failure = whyNotReplaceable(target))
            return failure;
        const auto file = SystemFile::create(temporary);
        if (!file)
            return file.error();
        file->copyPermissionsOf(target);
        if (auto failure = file->append(writes_[index].bytes))
            return failure;
        if (auto failure = file->flush())
            return failure;
        // A second name lets the old bytes come back if a later file cannot be placed.
        std::error_code error;
        if (index + 1 < files_.size() && fs::exists(target, error)) {
            fs::create_hard_link(target, backup, error);
            if (error)
                fs::copy_file(target, backup, error);
        }
        return error ? error.message() : Failure();
    }

    /// One file is replaced in one step, and needs no record to finish it.
    void commit() {
        if (files_.size() < 2)
            return;
        flushFolders();
        record_.commit();
    }

    Failure place(std::size_t index) {
        std::error_code error;
        const bool existed = fs::exists(files_[index].target, error);
        if (auto failure = replaceFile(files_[index].temporary, files_[index].target))
            return failure;
        existed_.push_back(existed);
        return std::nullopt;
    }

    void keep() {
        kept_ = true;
        flushFolders();
    }

private:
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

    void flushFolders() const {
        std::set<fs::path> folders;
        for (const auto& file : files_)
            folders.insert(file.target.parent_path());
        for (const auto& folder : newFolders_)
            folders.insert(folder.parent_path());
        for (const auto& folder : folders)
            flushFolder(folder);
    }

    std::span<const FileWrite> writes_;
    std::string name_ = uniqueName();
    std::vector<Replacement> files_;
    WriteRecord record_;
    std::set<fs::path> targets_;
    /// For each file that has been placed.
    std::vector<bool> existed_;
    std::vector<fs::path> newFolders_;
    bool kept_ = false;
};

} // namespace

bool writeFiles(std::span<const FileWrite> writes, Diagnostics& diagnostics) {
    Staging staging(writes);
    const auto forEach = [&](Failure (Staging::*step)(std::size_t)) {
        for (std::size_t index = 0; index < writes.size(); ++index) {
            if (const auto failure = (staging.*step)(index)) {
                diagnostics.error({}, "cannot write '{}': {}", writes[index].file.displayPath(), *failure);
                return false;
            }
        }
        return true;
    };
    if (!forEach(&Staging::stage))
        return false;
    staging.commit();
    if (!forEach(&Staging::place))
        return false;
    staging.keep();
    return true;
}

bool writeFile(FileId file, std::string_view bytes, Diagnostics& diagnostics) {
    const FileWrite write{file, bytes};
    return writeFiles({&write, 1}, diagnostics);
}

} // namespace diorama
