#pragma once

#include "core/engine.h"

namespace diorama::galaxy {

std::vector<Button> buttons();
/// Its survey ends with `completeTypes` (types/stage_types.h), and it reports the names that have no class.
std::shared_ptr<const Runtime> loadRuntime(const Level& level, const FileReader& files,
                                           const LoadOptions& options, Diagnostics& diagnostics);

} // namespace diorama::galaxy
