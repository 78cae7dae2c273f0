#pragma once

#include "core/engine.h"

namespace diorama::sm64 {

/// The project's one file holds behaviour scripts, level scripts or level data; its bytes tell which.
std::optional<std::string> disassembleProject(const Project& project, const AssembleOptions& options,
                                              const FileReader& files, Diagnostics& diagnostics);

} // namespace diorama::sm64
