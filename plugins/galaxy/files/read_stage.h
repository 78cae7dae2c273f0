#pragma once

#include "plugins/galaxy/files/stage.h"
#include "plugins/galaxy/files/table_kinds.h"

namespace diorama::galaxy {

/// Null if one of its archives or placement tables cannot be read. `read` gets every file that was asked for.
std::shared_ptr<const Stage> readStage(const Project& project, const FileReader& files, const Stage* previous,
                                       std::vector<FileId>& read, Diagnostics& diagnostics);

/// The file that holds this table of the zone, or would. No file if the zone has no home.
FileId fileFor(const Stage& stage, const Zone& zone, const TableRole& role);

} // namespace diorama::galaxy
