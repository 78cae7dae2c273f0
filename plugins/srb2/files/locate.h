#pragma once

#include "core/engine.h"

namespace diorama::srb2 {

bool isOurs(FileId path);
Project locateProject(Project named, Reach reach, Diagnostics& diagnostics);

/// The game's files in a plain folder: Lua, then SOC, as in an archive, then the rest.
std::vector<FileId> filesIn(std::string_view folder);

} // namespace diorama::srb2
