// One of a project's files, and what the game would take from it.
#pragma once

#include "core/base/archive.h"

namespace diorama::srb2 {

enum class Role : std::uint8_t {
    Other,
    Lua,
    LuaLibrary, ///< under `Lua/` in an add-on that has an `Init.lua`
    Soc,
    Map, ///< a bare TEXTMAP, a map's marker in a WAD, or a WAD under `Maps/`
    MapPart,
    Sprite,
    Flat,
    Texture,
};

struct Item {
    /// Within its package.
    std::string path;
    /// As a lump: its file name without folders or extension, in its own letter case.
    std::string name;
    Role role = Role::Other;

    bool operator==(const Item&) const = default;
};

struct Package {
    enum class Kind : std::uint8_t { Loose, Wad, Pk3, Folder };

    FileId file;
    Kind kind = Kind::Loose;
    /// For a WAD or PK3.
    Bytes bytes;
    std::shared_ptr<const Archive> archive;
    /// Never null. In stored order; it keeps its address while it stays the same.
    std::shared_ptr<const std::vector<Item>> items;
    Diagnostics problems;

    FileId fileOf(std::string_view path) const;
    /// As stored, without unsaved edits; for any thread.
    Bytes readStored(const Item& item, Diagnostics& diagnostics) const;
    /// Where new definitions go if it has none; no file for a loose one.
    FileId newSoc() const;
};

/// Empty for a file that is none of the game's.
std::optional<Package::Kind> packageKindOf(FileId file);
/// Whether a folder is laid out like a PK3.
bool isAddOnFolder(FileId folder);
/// Nothing after an error. `previous` may be null.
std::optional<Package> openPackage(FileId file, const FileReader& files, const Package* previous,
                                   Diagnostics& diagnostics);

} // namespace diorama::srb2
