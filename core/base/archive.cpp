#include "core/base/archive.h"

#include <mutex>

namespace diorama {
namespace {

/// What one version of an archive has given so far.
struct Opened {
    struct Member {
        Bytes bytes;
        Diagnostics diagnostics;
    };

    /// Weak, so that closing a level frees its archives.
    std::weak_ptr<const std::string> bytes;
    ArchiveOpener opener = nullptr;
    FileId file;
    std::shared_ptr<const Archive> archive;
    Diagnostics diagnostics;
    std::mutex mutex;
    std::map<std::string, Member, std::less<>> members;
};

class RememberingArchive : public Archive {
public:
    RememberingArchive(Bytes bytes, std::shared_ptr<Opened> opened)
        : bytes_(std::move(bytes)), opened_(std::move(opened)) {}

    const std::vector<std::string>& members() const override { return opened_->archive->members(); }

    Bytes read(std::string_view member, Diagnostics& diagnostics) const override {
        const std::scoped_lock lock(opened_->mutex);
        auto known = opened_->members.find(member);
        if (known == opened_->members.end()) {
            Opened::Member fresh;
            fresh.bytes = opened_->archive->read(member, fresh.diagnostics);
            known = opened_->members.emplace(member, std::move(fresh)).first;
        }
        diagnostics.append(known->second.diagnostics);
        return known->second.bytes;
    }

    std::optional<std::string> with(const MemberChanges& changes, Diagnostics& diagnostics) const override {
        const std::scoped_lock lock(opened_->mutex);
        return opened_->archive->with(changes, diagnostics);
    }

private:
    Bytes bytes_;
    std::shared_ptr<Opened> opened_;
};

std::shared_ptr<Opened> openedFor(FileId file, ArchiveOpener opener, const Bytes& bytes) {
    static std::mutex mutex;
    static std::vector<std::shared_ptr<Opened>> all;
    const std::scoped_lock lock(mutex);
    std::erase_if(all, [](const auto& opened) { return opened->bytes.expired(); });
    for (const auto& opened : all)
        if (opened->file == file && opened->opener == opener && opened->bytes.lock() == bytes)
            return opened;
    const auto& opened = all.emplace_back(std::make_shared<Opened>());
    opened->bytes = bytes;
    opened->opener = opener;
    opened->file = file;
    opened->archive = opener(file, *bytes, opened->diagnostics);
    return opened;
}

} // namespace

std::shared_ptr<const Archive> openArchive(FileId file, ArchiveOpener opener, const FileReader& files,
                                           Diagnostics& diagnostics) {
    auto bytes = readMember(file, files, diagnostics);
    if (!bytes)
        return nullptr;
    auto opened = openedFor(file, opener, bytes);
    diagnostics.append(opened->diagnostics);
    return opened->archive ? std::make_shared<RememberingArchive>(std::move(bytes), std::move(opened))
                           : nullptr;
}

Bytes readMember(FileId member, const FileReader& files, Diagnostics& diagnostics) {
    auto bytes = files.read(member);
    return bytes || !member.archive() ? bytes : extractMember(member, files, diagnostics);
}

Bytes extractMember(FileId member, const FileReader& files, Diagnostics& diagnostics) {
    const auto archive = openArchive(member.archive(), member.opener(), files, diagnostics);
    return archive ? archive->read(member.memberName(), diagnostics) : nullptr;
}

} // namespace diorama
