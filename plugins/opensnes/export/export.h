#pragma once

#include "core/engine.h"

namespace diorama::opensnes {

/// Reports what tmx2snes refuses, and what would make a table mean something else.
void checkExportable(const Level& level, Diagnostics& diagnostics);
std::vector<Output> exportTables(const Level& level, Diagnostics& diagnostics);

/// The tables to play with; nothing after an error. A few objects too many for tmx2snes still play.
std::optional<std::vector<Output>> liveTables(const Level& level, Diagnostics& diagnostics);

/// Between `.o16` and CSV. Nothing, and no error, for other files.
std::optional<std::string> convertObjects(FileId from, FileId to, const FileReader& files,
                                          Diagnostics& diagnostics);

} // namespace diorama::opensnes
