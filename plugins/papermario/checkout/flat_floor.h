#pragma once

#include "plugins/papermario/files/reading.h"

namespace diorama::papermario {

/// The id of the floor's picture among the scenery. It is no part of the level, so only play shows it.
constexpr std::int32_t standInModel = INT32_MIN;

/// `reading` itself if the map has collision. Otherwise it has a level floor under the lowest of its NPCs and
/// entries, and a patch under each that stands higher.
std::shared_ptr<const Reading> withFlatFloor(const Level& level,
                                             const std::shared_ptr<const Reading>& reading);

} // namespace diorama::papermario
