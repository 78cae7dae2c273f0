#pragma once

#include "core/checkouts.h"

namespace diorama::sm64 {

/// Plays every area in enough acts to meet all its objects, while the puppet visits one of each behaviour.
/// A behaviour runs if none of its objects, and nothing that they spawn, ever stops.
std::vector<Coverage> measureCoverage(const Project& project, std::span<const CheckoutLevel> levels,
                                      std::span<const std::string> names, const FileReader& files,
                                      const Progress& progress, Diagnostics& diagnostics);

} // namespace diorama::sm64
