#pragma once

#include "core/engine.h"

namespace diorama::srb2 {

std::vector<Output> exportAddOn(const Level& level, Diagnostics& diagnostics);
/// Between .soc and .lua; nothing, with no error, for other files.
std::optional<std::string> convertScript(FileId from, FileId to, const FileReader& files,
                                         Diagnostics& diagnostics);

} // namespace diorama::srb2
