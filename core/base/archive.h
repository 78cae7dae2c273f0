// Files inside files. A member has a `FileId` of its own, so it is read, patched and undone like any other;
// only saving puts it back into its archive.
#pragma once

#include "core/base/diagnostics.h"

#include <map>

namespace diorama {

/// The contents of each member that changes, by name.
using MemberChanges = std::map<std::string, Bytes>;

/// An archive whose directory has been read. Never changes, so threads may share it.
class Archive {
public:
    virtual ~Archive() = default;

    /// In stored order, each once, with forward slashes.
    virtual const std::vector<std::string>& members() const = 0;
    /// Null if there is no such member, and, with an error, if it is damaged.
    virtual Bytes read(std::string_view member, Diagnostics& diagnostics) const = 0;
    /// The archive's bytes with these members replaced, or added; the others keep theirs.
    virtual std::optional<std::string> with(const MemberChanges& changes, Diagnostics& diagnostics) const = 0;
};

/// `file` as an archive, which stays valid while the result lasts; null, with an error, if it is damaged,
/// and with none if it is missing. The same bytes are opened once, and give each member as the same `Bytes`.
std::shared_ptr<const Archive> openArchive(FileId file, ArchiveOpener opener, const FileReader& files,
                                           Diagnostics& diagnostics);

/// As `files.read`, but it says why a member cannot be read where its archive is damaged.
Bytes readMember(FileId member, const FileReader& files, Diagnostics& diagnostics);

/// What the archive's own bytes hold, whatever edits `files` has to the member. For readers.
Bytes extractMember(FileId member, const FileReader& files, Diagnostics& diagnostics);

} // namespace diorama
