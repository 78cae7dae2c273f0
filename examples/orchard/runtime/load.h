#pragma once

#include "core/engine.h"

namespace diorama::orchard {

std::shared_ptr<const Runtime> loadRuntime(const Level& level, const FileReader& files,
                                           const LoadOptions& options, Diagnostics& diagnostics);

} // namespace diorama::orchard
