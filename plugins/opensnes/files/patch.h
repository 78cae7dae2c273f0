#pragma once

#include "core/engine.h"

namespace diorama::opensnes {

/// The edit's sets, adds and removes, as changes to the Tiled map or the `.o16`.
Patches patchPlacements(const Level& level, const Edit& edit, Diagnostics& diagnostics);

} // namespace diorama::opensnes
