#pragma once

#include "plugins/papermario/files/reading.h"

namespace diorama::papermario {

/// `reading` itself if the map has collision. Otherwise it has a level floor under the lowest of its NPCs and
/// entries, and a patch under each that stands higher.
std::shared_ptr<const Reading> withFlatFloor(const Level& level,
                                             const std::shared_ptr<const Reading>& reading);

} // namespace diorama::papermario
