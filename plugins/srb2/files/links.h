// How Things go together: by a tag, or by their places in a sequence of axes, waypoints or starposts.
#pragma once

#include "core/base/diagnostics.h"
#include "core/level/edit.h"
#include "plugins/srb2/files/reading.h"

namespace diorama::srb2 {

std::vector<Link> linksOf(const Reading& reading);

/// Gives the two one tag.
std::optional<Edit> linkByTag(const Level& level, const Placement& from, const Placement& to,
                              Diagnostics& diagnostics);

/// Copies that share a tag get one of their own, unless the map's lines or sectors use it. A copy of a
/// waypoint or an axis goes to the end of its sequence, and copies of a whole sequence of waypoints make
/// another.
Edit withCopiesLinked(const Level& level, Edit edit);

} // namespace diorama::srb2
