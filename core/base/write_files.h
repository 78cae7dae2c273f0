#pragma once

#include "core/base/diagnostics.h"

#include <span>

namespace diorama {

struct FileWrite {
    FileId file;
    std::string_view bytes;
};

/// Writes all of the files or none, creating their folders. Each is replaced in one step, so a crash leaves
/// it whole. Permissions and symbolic links stay as they are; a read-only file is refused.
bool writeFiles(std::span<const FileWrite> writes, Diagnostics& diagnostics);
bool writeFile(FileId file, std::string_view bytes, Diagnostics& diagnostics);

} // namespace diorama
