// The project's blocks as collision.
#pragma once

#include "core/document/patch.h"
#include "plugins/sm64/files/read.h"

namespace diorama::sm64 {

/// On whole coordinates. One list for each area; just one if there are no areas.
std::vector<std::vector<CollisionTriangle>> blocksByArea(const Project& project, const Layout& layout,
                                                         Diagnostics& diagnostics);

/// For an export: adds them to each area's collision array, which it writes if there is none.
Patches blockPatches(const Reading& reading, Diagnostics& diagnostics);

} // namespace diorama::sm64
