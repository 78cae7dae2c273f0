// No file system replaces several files in one step. So a write first notes what it is about to do, and if it
// is cut short, the next program to start finishes it or clears it away.
#pragma once

#include "core/base/diagnostics.h"
#include "core/base/system/file.h"

#include <span>

namespace diorama {

struct Replacement {
    std::filesystem::path target;
    /// Beside the target: the new bytes, and a second name for the old ones.
    std::filesystem::path temporary;
    std::filesystem::path backup;
};

/// It is kept in the user's own cache folder, never beside the files, so that no level from elsewhere can
/// bring one. Where that folder cannot be written there is no record, and the write goes on.
class WriteRecord {
public:
    /// Before any of the temporary files exists.
    WriteRecord(std::string_view name, std::span<const Replacement> replacements);
    WriteRecord(const WriteRecord&) = delete;
    WriteRecord& operator=(const WriteRecord&) = delete;
    ~WriteRecord();

    /// Every temporary file is whole, so from here on a crash leads to the new files.
    void commit();

private:
    std::filesystem::path path_;
    std::optional<SystemFile> file_;
};

/// Warns of each write that it finishes. It leaves alone those that are still going on.
void finishInterruptedWrites(Diagnostics& diagnostics);

} // namespace diorama
