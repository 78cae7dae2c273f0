// How the objects of a world appear.
#pragma once

#include "plugins/sm64/runtime/build.h"
#include "plugins/sm64/runtime/world.h"

namespace diorama::sm64 {

/// The triangles of each collision table that is small enough to be an object's, by its address.
std::map<c::Address, SharedMesh> makeCollisionLooks(const Compiled& compiled);

/// As the last frame drew it.
LiveObject liveObject(const Build& build, const World& world, const c::MemoryView& memory, Slot slot);
/// Wherever it stands and however it is turned.
Look lookOf(const Build& build, const World& world, const c::MemoryView& memory, Slot slot);

} // namespace diorama::sm64
