#pragma once

#include "core/base/span.h"
#include "core/geometry/block.h"

#include <optional>
#include <vector>

namespace diorama {

enum class MeshRole : std::uint8_t {
    Scenery,
    Collision, ///< stands in for the level's own triangles; its materials' names choose the surface types
    Model,     ///< how the objects of a type look
};

struct MeshUse {
    FileId file;
    MeshRole role = MeshRole::Scenery;
    /// For a model: the `ObjectType::key`.
    std::string type;
    /// The engine's units in one of the file's.
    double scale = 1;
    /// Otherwise y is, or the file says which.
    bool zIsUp = false;
    /// For scenery and collision, in a level that has areas. Empty for the one where the player starts.
    std::optional<int> area;

    bool operator==(const MeshUse&) const = default;
};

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
    std::vector<MeshUse> meshes;
    /// Which of `Level::maps` to read; empty for the first.
    std::string map;
    /// They are collision in play and in exports, but no part of `Level::terrain`.
    std::vector<Block> blocks;
    /// A shell command for Export and Run. It comes from a file, so it runs only once the user approves it.
    std::string runCommand;

    bool operator==(const Project&) const = default;
};

} // namespace diorama
