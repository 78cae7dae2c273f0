#pragma once

#include "core/engine.h"

namespace diorama::opensnes {

/// Builds the level's scripts with the data that its `.asm` files include. An included file whose name is
/// one of `liveTables` gets those bytes, whatever is on the disk. Row n of a live `.o16` is placement n.
std::shared_ptr<const Runtime> loadRuntime(const Level& level, const std::vector<Output>& liveTables,
                                           const FileReader& files, const LoadOptions& options,
                                           Diagnostics& diagnostics);

} // namespace diorama::opensnes
