#pragma once

#include "core/base/span.h"

#include <vector>

namespace diorama {

/// Which files make a level, and how to read them. A `.diorama` manifest stores this.
struct Project {
    std::string engine;
    /// The engine's native files, in any mix.
    std::vector<FileId> files;
    /// Absolute.
    std::vector<std::string> includePaths;
    /// "NAME" or "NAME=VALUE".
    std::vector<std::string> defines;
    /// The user's checkout or game folder; absolute, or empty.
    std::string root;
    /// Where the editor exports to; absolute, or empty.
    std::string exportFolder;
    /// No file if it was opened without one.
    FileId manifest;

    bool operator==(const Project&) const = default;
};

} // namespace diorama
