#pragma once

#include "core/engine.h"

namespace diorama::orchard {

Patches patchLevel(const Level& level, const Edit& edit, const FileReader& files, Diagnostics& diagnostics);

} // namespace diorama::orchard
