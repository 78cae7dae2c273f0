#pragma once

#include "core/base/diagnostics.h"
#include "core/document/patch.h"

#include <map>

namespace diorama {

/// The open files at one moment. Never changes, so any thread may read it.
class DocumentSnapshot : public FileReader {
public:
    DocumentSnapshot(std::shared_ptr<const FileReader> disk, std::map<FileId, Bytes> changed,
                     std::uint64_t revision)
        : disk_(std::move(disk)), changed_(std::move(changed)), revision_(revision) {}

    Bytes read(FileId file) const override;
    std::uint64_t revision() const { return revision_; }
    /// Of two snapshots of the same documents.
    bool hasSameBytes(const DocumentSnapshot& other) const;

private:
    std::shared_ptr<const FileReader> disk_;
    std::map<FileId, Bytes> changed_;
    std::uint64_t revision_;
};

enum class Overwrite : std::uint8_t {
    IfUnchanged, ///< refuses a file that changed on the disk since it was read
    Force,
};

/// The open files: every file that was read through this or a snapshot of it, as it was then, with our edits.
/// It belongs to one thread; other threads get snapshots.
class Documents : public FileReader {
public:
    Documents();

    Bytes read(FileId file) const override;
    /// Grows whenever what `read` gives may have changed.
    std::uint64_t revision() const { return revision_; }
    std::shared_ptr<const DocumentSnapshot> snapshot() const;

    /// Applies all of the patches or none, and gives those that take them back, in file order.
    /// A file that does not exist counts as empty.
    std::optional<Patches> apply(const Patches& patches, Diagnostics& diagnostics);

    /// An archive is unsaved if one of its members is.
    bool isUnsaved(FileId file) const;
    /// Files on the disk, never members.
    std::vector<FileId> unsaved() const;
    /// At any depth: those that have ever been edited.
    std::vector<FileId> editedMembers(FileId archive) const;
    /// Writes all of the unsaved files or none, and touches no other.
    bool save(Diagnostics& diagnostics, Overwrite overwrite = Overwrite::IfUnchanged);

    /// Every file that was asked for, built-in ones apart, even if it did not exist: what to watch.
    std::vector<FileId> known() const;
    /// Those that are no longer on the disk as they were when we last read or saved them.
    std::vector<FileId> changedOutside() const;
    /// Takes the disk's version, whatever our edits. `History::reload` does so without losing them.
    void reload(FileId file);
    /// Keeps our version, which the next save may now write over the disk's.
    void keepOurs(FileId file);

private:
    class FirstReads;
    struct Document {
        Bytes onDisk;
        Bytes current;
        /// What `current` is with nothing to save: `onDisk`, but for an archive whose members were saved.
        Bytes saved;
    };

    Document documentOf(FileId file) const;
    /// Its bytes with its edited members put back. Each file on the way is noted in `packed`.
    Bytes pack(FileId file, std::map<FileId, Bytes>& packed, Diagnostics& diagnostics) const;

    std::shared_ptr<const FirstReads> firstReads_;
    /// Only those that were edited or reloaded.
    std::map<FileId, Document> changed_;
    std::uint64_t revision_ = 0;
};

/// The one patch that turns `from` into `to`, without their common start and end. Empty if they are the same.
std::optional<Patch> difference(FileId file, const Bytes& from, const Bytes& to);

} // namespace diorama
