#pragma once

#include "core/level/level.h"
#include "plugins/opensnes/files/terrain.h"

namespace diorama::opensnes {

/// What `Level::native` holds.
struct Reading {
    /// Empty where the project keeps only converted tables.
    std::optional<tiled::Map> map;
    /// Its objects are the placements, one for one but in an excerpt. Null if the map has no such layer.
    const tiled::Layer* entities = nullptr;
    /// The converted tables, where there is no map.
    std::vector<FileId> cellFiles;
    FileId attributeFile;
    FileId definitionFile;
    FileId objectFile;
    /// A `.map` beside the tileset's picture that is not in the project, and would change the `.t16`.
    FileId overlookedTileNumbers;
    Scenery scenery;
    Tilesheet sheet;

    /// Each file as it was read, and what was reported.
    std::map<FileId, Bytes> inputs;
    Diagnostics diagnostics;
};

const Reading& readingOf(const Level& level);

std::optional<Level> readLevel(const Project& project, const FileReader& files, const Level* previous,
                               Diagnostics& diagnostics);
/// As `Excerpts::readExcerpt`.
std::optional<Level> readSomeObjects(const Project& project, const FileReader& files,
                                     std::span<const std::size_t> indices, Diagnostics& diagnostics);

} // namespace diorama::opensnes
