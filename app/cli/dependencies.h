// What an export was made from, for `make`, `ninja` and --watch.
#pragma once

#include "core/base/read_log.h"
#include "core/document/open_project.h"

#include <set>

namespace diorama::cli {

struct Dependencies {
    /// As in `ReadLog::files`.
    std::map<FileId, FileState> files;
    /// Those in which a new file may join the level.
    std::set<FileId> folders;
};

/// `named` are the paths that the user gave. A file that was read and is among `written` counts as it is now.
Dependencies dependenciesOf(const ReadLog& log, std::span<const std::string> named,
                            const std::set<FileId>& written);

/// Whether a dependency file can have this as its target.
bool canBeTarget(std::string_view path);

/// In the syntax that both `make` and `ninja` read. It lists only what exists, and no folder that `written`
/// or the build itself keeps changing.
std::string dependencyFileText(std::string_view target, const Dependencies& dependencies,
                               const std::set<FileId>& written);

} // namespace diorama::cli
