#pragma once

#include "plugins/srb2/definitions/scripts.h"
#include "plugins/srb2/files/package.h"
#include "plugins/srb2/map/map.h"

#include <set>

namespace diorama::srb2 {

struct MapPlace {
    /// In capitals.
    std::string name;
    std::size_t package = 0;
    Item item;
};

/// What a project's files hold, unsaved edits included.
struct Contents {
    std::vector<Package> packages;
    /// The game's own archives, which give only pictures.
    std::vector<Package> gamePackages;
    /// In load order.
    std::vector<Script> scripts;
    /// A later package's map has replaced an earlier one's.
    std::vector<MapPlace> maps;
    /// The Things of each map that has been open, which may have unsaved edits.
    std::map<FileId, Bytes> openedThings;
    /// Kept to report again while the scripts, the map and the game folder stay as they are.
    Diagnostics scriptProblems, mapProblems, gameProblems;
    /// The Lua files that have had a syntax error ever since the level was opened.
    std::set<FileId> brokenFromStart;
};

/// The scripts of a package, in load order. An unreadable one is an error, and has no bytes.
std::vector<Script> scriptsOf(const Package& package, std::size_t number, const FileReader& files,
                              Diagnostics& diagnostics);
std::vector<MapPlace> mapsOf(const std::vector<Package>& packages);

/// The WAD that holds a map, and the member that marks it there.
struct MapWad {
    FileId file;
    std::shared_ptr<const Archive> archive;
    std::string marker;
};

/// Not for a bare TEXTMAP. Nothing after an error.
std::optional<MapWad> openMapWad(const Package& package, const MapPlace& place, const FileReader& files,
                                 Diagnostics& diagnostics);
/// Null after an error; `previous` itself if nothing has changed.
std::shared_ptr<const Map> readMap(const Package& package, const MapPlace& place, const FileReader& files,
                                   const std::shared_ptr<const Map>& previous, Diagnostics& diagnostics);

} // namespace diorama::srb2
