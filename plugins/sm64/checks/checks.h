#pragma once

#include "plugins/sm64/files/read.h"

namespace diorama::sm64 {

void checkLevel(const Level& level, Diagnostics& diagnostics);

/// Values that their commands cut or misread, but for those of placements.
void checkValues(const Layout& layout, bool isHacker, Severity severity, Diagnostics& diagnostics);
/// Warns of such values in one placement.
void checkValues(const Entry& entry, bool isHacker, Diagnostics& diagnostics);
/// Beginnings, loops and the stack.
void checkBehaviors(const Layout& layout, Diagnostics& diagnostics);
/// The boundary, and the limits of the surface pool.
void checkCollision(const Reading& reading, Diagnostics& diagnostics);

/// Whether a floor query from here finds one.
bool hasFloorBeneath(const std::vector<CollisionTriangle>& triangles, const Vec3& position);

} // namespace diorama::sm64
