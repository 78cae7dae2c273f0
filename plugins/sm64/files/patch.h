#pragma once

#include "core/base/diagnostics.h"
#include "core/document/patch.h"
#include "core/level/edit.h"

namespace diorama::sm64 {

/// For all of an edit but its overrides.
Patches patchPlacements(const Level& level, const Edit& edit, Diagnostics& diagnostics);

} // namespace diorama::sm64
