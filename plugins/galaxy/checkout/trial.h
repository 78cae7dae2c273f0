#pragma once

#include "core/checkouts.h"

namespace diorama::galaxy {

/// Plays each of a checkout's classes alone, on a stage made for it. As `Checkouts::coverage`.
std::vector<Coverage> tryActors(const Project& project, std::span<const std::string> names,
                                const FileReader& files, const Progress& progress, Diagnostics& diagnostics);

} // namespace diorama::galaxy
