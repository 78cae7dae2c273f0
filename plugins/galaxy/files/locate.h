#pragma once

#include "core/engine.h"

namespace diorama::galaxy {

bool isOurs(FileId path, const FileReader& files);
/// A folder of tables stays among the files, so that a table that is added to it belongs to the level.
Project locateProject(Project named, Reach reach, const FileReader& files, Diagnostics& diagnostics);

/// The unpacked game that a file is part of, or empty.
std::string gameFolderAbove(FileId file, const FileReader& files);
bool isSource(FileId file);
/// By its name alone.
bool isTable(FileId file);
/// The files at any depth that a stage can have, in order.
std::vector<FileId> filesBelow(FileId folder);

} // namespace diorama::galaxy
