#pragma once

#include "plugins/srb2/files/reading.h"

namespace diorama::srb2 {

/// The schema, a placement for each Thing, and the level's `storedPose` and `member`.
void addPlacements(Level& level, const Reading& reading);

} // namespace diorama::srb2
