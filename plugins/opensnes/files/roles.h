// What each of a project's files is for.
#pragma once

#include "core/base/folders.h"
#include "core/base/span.h"

#include <span>
#include <vector>

namespace diorama::opensnes {

enum class Role : std::uint8_t {
    Unknown,
    Makefile,
    TiledMap,
    TileNumbers, ///< the `.map` that gfx4snes makes of the tileset's picture
    Cells,       ///< `.m16`
    Attributes,  ///< `.b16`
    Definitions, ///< `.t16`
    Objects,     ///< `.o16`
    Script,
    Assembly,
    Picture,
    Linked, ///< a header, a tileset or a template: read when another file names it
};

/// By its name; a `.json` by its contents too.
Role roleOf(FileId file, const FileReader& files);
std::vector<FileId> withRole(std::span<const FileId> candidates, Role role, const FileReader& files);
/// No file if there is none.
FileId firstWithRole(std::span<const FileId> candidates, Role role, const FileReader& files);

/// The file beside it with the same stem. It need not exist.
FileId siblingOf(FileId file, std::string_view extension, const FileReader& files);

/// What the assembly files among `candidates` include, in order. Their errors are the runtime's to report.
std::vector<FileId> includedBy(std::span<const FileId> candidates, const FileReader& files);

} // namespace diorama::opensnes
