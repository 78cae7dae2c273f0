#pragma once

#include "core/engine.h"

namespace diorama::galaxy {

std::vector<Output> exportStage(const Level& level, Diagnostics& diagnostics);

/// Between BCSV and CSV, and from a mesh to KCL.
std::optional<std::string> convertFile(FileId from, FileId to, const ConvertOptions& options,
                                       const FileReader& files, Diagnostics& diagnostics);
std::optional<std::vector<Output>> unpackArchive(FileId file, const FileReader& files,
                                                 Diagnostics& diagnostics);

} // namespace diorama::galaxy
