// The community's objectdb.json, of which the user may have a copy.
#pragma once

#include "core/base/diagnostics.h"
#include "core/level/level.h"

namespace diorama::galaxy {

struct KnownObject {
    std::string title;
    std::string notes;
    std::string category;
    /// Its placement table in each game.
    std::array<std::string, 2> tables;
    /// Bit 0 is the first game, and bit 1 the second.
    int games = 0;
    /// What its class makes of each column, in each game.
    std::array<std::vector<FieldSchema>, 2> meanings;
};

struct ObjectDatabase {
    Bytes bytes;
    /// By a placement's name.
    std::map<std::string, KnownObject, std::less<>> objects;
    /// Why it has no objects, if it is damaged.
    Diagnostics problems;
};

/// Among the project's files, or else beside the level or in the game folder. Null if there is none.
std::shared_ptr<const ObjectDatabase>
findObjectDatabase(const Project& project, const FileReader& files,
                   const std::shared_ptr<const ObjectDatabase>& previous, Diagnostics& diagnostics);

} // namespace diorama::galaxy
