// Turning and scaling placements, as far as an engine can store it.
#pragma once

#include "core/engine.h"

namespace diorama {

/// The mean of the selection's positions.
Vec3 centreOf(const Level& level, const Selection& selection);

/// One placement has `degrees` added to that axis's angle. Several turn about that axis of the world, through
/// their centre.
Edit turnEdit(const Description& description, const Level& level, const Selection& selection, int axis,
              double degrees);
Edit scaleEdit(const Description& description, const Level& level, const Selection& selection,
               const Vec3& factors);

} // namespace diorama
