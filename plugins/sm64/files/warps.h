// A warp is an object whose second parameter byte names a WARP_NODE of its area, which names another.
#pragma once

#include "core/base/diagnostics.h"
#include "core/document/patch.h"
#include "core/level/edit.h"

namespace diorama::sm64 {

/// Whether or not it has a node yet.
bool isWarp(const Placement& placement);

/// Those that stay in the level.
std::vector<Link> warpLinks(const Level& level);

/// A warp that has no node gets one. If that is `to`, it leads back.
std::optional<Edit> linkWarps(const Level& level, const Placement& from, const Placement& to,
                              Diagnostics& diagnostics);

/// Writes the nodes that an edit needs: for its copies of warps, which it gives new numbers in `edit`, and
/// for warps that have none and are given a destination.
Patches addWarpNodes(const Level& level, Edit& edit, Diagnostics& diagnostics);

} // namespace diorama::sm64
