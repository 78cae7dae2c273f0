#include "core/document/documents.h"

#include "core/base/archive.h"
#include "core/base/large_memory.h"
#include "core/base/read_log.h"
#include "core/base/utf16.h"
#include "core/base/write_files.h"
#include "core/document/packing.h"

#include <algorithm>
#include <deque>
#include <filesystem>
#include <mutex>
#include <set>

namespace diorama {
namespace {

std::string_view viewOf(const Bytes& bytes) {
    return bytes ? std::string_view(*bytes) : std::string_view();
}

bool sameBytes(const Bytes& left, const Bytes& right) {
    return left == right || (left && right && *left == *right);
}

Bytes storedMember(FileId member, const FileReader& files) {
    Diagnostics unheard;
    return extractMember(member, files, unheard);
}

bool isInside(FileId file, FileId archive) {
    for (auto outer = file.archive(); outer; outer = outer.archive())
        if (outer == archive)
            return true;
    return false;
}

using PatchOrder = std::vector<const Patch*>;

/// By offset, with insertions before a replacement that starts at the same place.
std::map<FileId, PatchOrder> inFileOrder(const Patches& patches) {
    std::map<FileId, PatchOrder> byFile;
    for (const auto& patch : patches)
        byFile[patch.span.file].push_back(&patch);
    for (auto& [file, order] : byFile)
        std::stable_sort(order.begin(), order.end(),
                         [](const Patch* left, const Patch* right) { return left->span < right->span; });
    return byFile;
}

std::optional<std::string> patched(std::string_view before, const PatchOrder& order, Patches& inverse,
                                   Diagnostics& diagnostics) {
    std::string after;
    auto most = before.size();
    for (const auto* patch : order)
        most += patch->text.size();
    reserveLarge(after, most);
    std::size_t copied = 0;
    for (const auto* patch : order) {
        const auto& span = patch->span;
        if (span.offset < copied || std::size_t{span.offset} + span.length > before.size()) {
            diagnostics.error(span, "a change {}, so none was made",
                              span.offset < copied ? "overlaps another" : "lies beyond the end of the file");
            return std::nullopt;
        }
        after += before.substr(copied, span.offset - copied);
        const Span written{span.file, static_cast<std::uint32_t>(after.size()),
                           static_cast<std::uint32_t>(patch->text.size())};
        inverse.push_back({written, std::string(before.substr(span.offset, span.length))});
        after += patch->text;
        copied = span.end();
    }
    after += before.substr(copied);
    return after;
}

} // namespace

/// Each file as it was when anyone first asked for it. Entries never change, so snapshots can share it, and a
/// header that a worker compiled is the very text that a later patch applies to.
class Documents::FirstReads : public LoggedReader {
public:
    Bytes read(FileId file) const override {
        const std::scoped_lock lock(mutex_);
        const auto known = files_.find(file);
        return known != files_.end() ? known->second
                                     : files_.emplace(file, LoggedReader::read(file)).first->second;
    }

    std::vector<FileId> files() const {
        const std::scoped_lock lock(mutex_);
        std::vector<FileId> ids;
        for (const auto& [file, bytes] : files_)
            if (file && !file.isBuiltIn())
                ids.push_back(file);
        return ids;
    }

private:
    mutable std::mutex mutex_;
    mutable std::map<FileId, Bytes> files_;
};

Bytes DocumentSnapshot::read(FileId file) const {
    const auto found = changed_.find(file);
    if (found != changed_.end())
        return found->second;
    return file.archive() ? storedMember(file, *this) : disk_->read(file);
}

bool DocumentSnapshot::hasSameBytes(const DocumentSnapshot& other) const {
    const auto isSame = [&](const auto& entry) {
        return sameBytes(read(entry.first), other.read(entry.first));
    };
    return std::ranges::all_of(changed_, isSame) && std::ranges::all_of(other.changed_, isSame);
}

Documents::Documents() : firstReads_(std::make_shared<FirstReads>()) {}

Documents::Document Documents::documentOf(FileId file) const {
    if (const auto found = changed_.find(file); found != changed_.end())
        return found->second;
    const auto bytes = file.archive() ? storedMember(file, *this) : firstReads_->read(file);
    return {bytes, bytes, bytes};
}

Bytes Documents::read(FileId file) const {
    return documentOf(file).current;
}

std::shared_ptr<const DocumentSnapshot> Documents::snapshot() const {
    std::map<FileId, Bytes> current;
    for (const auto& [file, document] : changed_)
        current.emplace(file, document.current);
    return std::make_shared<const DocumentSnapshot>(firstReads_, std::move(current), revision_);
}

std::optional<Patches> Documents::apply(const Patches& patches, Diagnostics& diagnostics) {
    Patches inverse;
    inverse.reserve(patches.size());
    std::map<FileId, Document> results;
    for (const auto& [file, order] : inFileOrder(patches)) {
        if (!file || file.isBuiltIn()) {
            diagnostics.error(order.front()->span, "this is built in, and cannot be changed");
            return std::nullopt;
        }
        auto document = documentOf(file);
        auto after = patched(viewOf(document.current), order, inverse, diagnostics);
        if (!after)
            return std::nullopt;
        if (*after == viewOf(document.current))
            continue;
        // Going back to the disk's own bytes also undoes the creation of a file.
        document.current = *after == viewOf(document.saved)
                               ? document.saved
                               : std::make_shared<const std::string>(std::move(*after));
        results.emplace(file, std::move(document));
    }
    for (auto& [file, document] : results)
        changed_[file] = std::move(document);
    revision_ += results.empty() ? 0 : 1;
    return inverse;
}

bool Documents::isUnsaved(FileId file) const {
    return std::ranges::any_of(changed_, [&](const auto& entry) {
        const auto& [changed, document] = entry;
        return (changed == file || isInside(changed, file)) && document.current &&
               !sameBytes(document.current, document.saved);
    });
}

std::vector<FileId> Documents::editedMembers(FileId archive) const {
    std::vector<FileId> members;
    for (const auto& [file, document] : changed_)
        if (isInside(file, archive))
            members.push_back(file);
    return members;
}

Bytes packedBytes(const Documents& documents, FileId file, std::map<FileId, Bytes>& packed,
                  Diagnostics& diagnostics) {
    std::set<FileId> members;
    for (auto member : documents.editedMembers(file)) {
        while (member.archive() != file)
            member = member.archive();
        members.insert(member);
    }
    MemberChanges changes;
    for (const auto member : members)
        if (auto bytes = packedBytes(documents, member, packed, diagnostics);
            bytes && !sameBytes(bytes, storedMember(member, documents)))
            changes.emplace(member.memberName(), std::move(bytes));
    if (changes.empty())
        return packed[file] = documents.read(file);
    const auto errorsBefore = diagnostics.errorCount();
    const auto archive = openArchive(file, members.begin()->opener(), documents, diagnostics);
    auto bytes = archive ? archive->with(changes, diagnostics) : std::nullopt;
    if (!bytes && diagnostics.errorCount() == errorsBefore)
        diagnostics.error({file}, "this archive is gone, so its edited members cannot be saved");
    return packed[file] = bytes ? std::make_shared<const std::string>(std::move(*bytes)) : nullptr;
}

Bytes Documents::pack(FileId file, std::map<FileId, Bytes>& packed, Diagnostics& diagnostics) const {
    return packedBytes(*this, file, packed, diagnostics);
}

std::vector<FileId> Documents::unsaved() const {
    std::vector<FileId> files;
    for (const auto& [file, document] : changed_)
        if (isUnsaved(file) && std::ranges::find(files, file.outermost()) == files.end())
            files.push_back(file.outermost());
    return files;
}

bool Documents::save(Diagnostics& diagnostics, Overwrite overwrite) {
    std::vector<FileWrite> writes;
    std::map<FileId, Bytes> packed;
    std::deque<std::optional<std::string>> encoded;
    const auto errorsBefore = diagnostics.errorCount();
    for (const auto file : unsaved()) {
        const auto ours = pack(file, packed, diagnostics);
        const auto onDisk = DiskReader().read(file);
        const bool wouldLoseWork =
            onDisk && !sameBytes(onDisk, documentOf(file).onDisk) && !sameBytes(onDisk, ours);
        if (wouldLoseWork && overwrite != Overwrite::Force)
            diagnostics.error({}, "'{}' changed on the disk since it was read, so nothing was saved",
                              file.displayPath());
        const auto& wide = encoded.emplace_back(encodedLikeFile(file, viewOf(ours)));
        writes.push_back({file, wide ? std::string_view(*wide) : viewOf(ours)});
    }
    if (diagnostics.errorCount() != errorsBefore || !writeFiles(writes, diagnostics))
        return false;
    // An archive's bytes stay as they were read, with the members on top: the history's patches refer to
    // them.
    for (const auto& [file, bytes] : packed)
        changed_[file] = {.onDisk = bytes, .current = read(file), .saved = read(file)};
    // A file that an edit made, and that undo has emptied again, was never the user's.
    for (const auto& write : writes) {
        std::error_code ignored;
        if (write.bytes.empty() && !firstReads_->read(write.file) &&
            std::filesystem::remove(write.file.path(), ignored)) {
            changed_[write.file] = {};
        }
    }
    return true;
}

std::vector<FileId> Documents::known() const {
    return firstReads_->files();
}

std::vector<FileId> Documents::changedOutside() const {
    auto files = known();
    std::erase_if(files,
                  [&](FileId file) { return sameBytes(DiskReader().read(file), documentOf(file).onDisk); });
    return files;
}

void Documents::reload(FileId file) {
    firstReads_->read(file);
    const auto members = editedMembers(file);
    for (const auto member : members)
        changed_.erase(member);
    const auto bytes = DiskReader().read(file);
    changed_[file] = {bytes, bytes, bytes};
    // They stay listed, since the history may still have patches for them.
    for (const auto member : members)
        changed_[member] = documentOf(member);
    ++revision_;
}

void Documents::keepOurs(FileId file) {
    const auto bytes = DiskReader().read(file);
    changed_[file] = {.onDisk = bytes, .current = read(file), .saved = bytes};
}

std::optional<Patch> difference(FileId file, const Bytes& from, const Bytes& to) {
    auto old = viewOf(from);
    auto fresh = viewOf(to);
    if (old == fresh)
        return std::nullopt;
    const auto start = std::mismatch(old.begin(), old.end(), fresh.begin(), fresh.end()).first - old.begin();
    old.remove_prefix(start);
    fresh.remove_prefix(start);
    const auto end =
        std::mismatch(old.rbegin(), old.rend(), fresh.rbegin(), fresh.rend()).first - old.rbegin();
    old.remove_suffix(end);
    fresh.remove_suffix(end);
    return Patch{{file, static_cast<std::uint32_t>(start), static_cast<std::uint32_t>(old.size())},
                 std::string(fresh)};
}

} // namespace diorama
