// Between a map's C and the console's bytes.
#pragma once

#include "core/engine.h"

namespace diorama::papermario {

/// Every initialised variable in order, big-endian, then the strings.
std::optional<std::string> assembleProject(const Project& project, const AssembleOptions& options,
                                           const FileReader& files, Diagnostics& diagnostics);
/// C that assembles to the same bytes.
std::optional<std::string> disassembleProject(const Project& project, const AssembleOptions& options,
                                              const FileReader& files, Diagnostics& diagnostics);
std::vector<Output> exportMap(const Level& level, Diagnostics& diagnostics);

} // namespace diorama::papermario
