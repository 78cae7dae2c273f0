// OBJ, glTF, FBX and DAE, through Assimp.
#pragma once

#include "core/base/diagnostics.h"
#include "core/document/project.h"
#include "core/geometry/mesh.h"

#include <map>

namespace diorama {

/// A project's meshes in its engine's units and axes, with y up.
struct ImportedMeshes {
    struct Entry {
        MeshUse use;
        /// Null if it could not be read.
        SharedMesh mesh;
        /// What it was read from, to tell whether it still holds.
        std::map<FileId, Bytes> sources;
        Diagnostics diagnostics;
    };
    /// One for each of `Project::meshes`.
    std::vector<Entry> entries;

    /// For `Level::files`.
    std::vector<FileId> files() const;
};

/// An entry of `previous` whose files have not changed is kept, with the same mesh pointer.
ImportedMeshes importMeshes(const Project& project, const FileReader& files, const ImportedMeshes* previous,
                            Diagnostics& diagnostics);

} // namespace diorama
