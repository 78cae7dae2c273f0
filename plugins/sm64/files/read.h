#pragma once

#include "exporters/mesh/mesh_import.h"
#include "plugins/sm64/files/collision.h"
#include "plugins/sm64/files/layout.h"

namespace diorama::sm64 {

class ModelLibrary;

/// What one area's objects stand on.
struct Ground {
    /// Null if the area has no collision array.
    const DataArray* array = nullptr;
    /// Its meshes of collision, which stand in for the array's triangles, and of scenery.
    std::vector<SharedMesh> collisionMeshes;
    std::vector<SharedMesh> scenery;
    Collision collision;
    std::shared_ptr<const Terrain> terrain;
    Diagnostics diagnostics;
};

/// A level's `native`.
struct Reading {
    ScannedFiles scanned;
    /// Its entries are the level's placements, one for one.
    Layout layout;
    bool isHacker = false;
    ImportedMeshes meshes;
    /// Never null.
    std::shared_ptr<const ModelLibrary> models;
    /// One for each area; just one if there are no areas.
    std::vector<std::shared_ptr<const Ground>> grounds;
    /// The triangles of the project's blocks, for each of `grounds`.
    std::vector<std::vector<CollisionTriangle>> blocks;
    /// Every source and header as it was read.
    std::map<FileId, Bytes> texts;
};

const Reading& readingOf(const Level& level);

std::optional<Level> readLevel(const Project& project, const FileReader& files, const Level* previous,
                               Diagnostics& diagnostics);

/// The sources that get the triangles of a mesh or of blocks, with those written out.
std::map<FileId, Bytes> sourcesWithMeshes(const Reading& reading, Diagnostics& diagnostics);
/// With the meshes alone, and through an `#include`, so that all else keeps its place in the file.
std::map<FileId, Bytes> sourcesIncludingMeshes(const Reading& reading);

/// Whether the bytes that these sources make are HackerSM64's.
bool isHackerProject(const Project& project, const Layout& layout, const FileReader& files);

} // namespace diorama::sm64
