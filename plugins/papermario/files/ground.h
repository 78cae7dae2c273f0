// A map's collision and scenery: from named OBJ files, a Star Rod map file, or the project's meshes.
#pragma once

#include "exporters/mesh/mesh_import.h"
#include "plugins/papermario/files/reading.h"

namespace diorama::papermario {

struct Ground {
    std::vector<Collider> colliders;
    std::vector<MapModel> scenery;
    std::shared_ptr<const Terrain> terrain;
    ImportedMeshes meshes;
    /// The named files, to tell whether it still holds.
    std::map<FileId, Bytes> sources;
    /// Of those files.
    Diagnostics diagnostics;
};

/// `previous` itself if nothing that it was made from has changed.
std::shared_ptr<const Ground> readGround(const Project& project, const FileReader& files,
                                         const std::shared_ptr<const Ground>& previous,
                                         Diagnostics& diagnostics);

/// The blocks are one more collider, after the map's own. Never null.
std::shared_ptr<const std::vector<Collider>> collidersWithBlocks(const std::shared_ptr<const Ground>& ground,
                                                                 const Project& project,
                                                                 Diagnostics& diagnostics);

/// The collider of the blocks, as an OBJ file.
std::string blocksAsObj(const Project& project);

/// Adds the colliders and the models of a map file, at their own ids.
void readStarRodMap(FileId file, const std::string& text, Ground& ground);

} // namespace diorama::papermario
