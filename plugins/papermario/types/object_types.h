#pragma once

#include "plugins/papermario/files/reading.h"
#include "plugins/papermario/source/compile.h"

namespace diorama::papermario {

/// Each `NpcSettings` and `EntityBlueprint`, with its symbol as its key.
/// An NPC type's look has its shapes, which live NPCs take over. Its cylinder is the one whose role is
/// `Hitbox`, and has the diameter and then the height as its dimensions.
std::vector<ObjectType> findObjectTypes(const Reading& reading, const Compiled& compiled);

} // namespace diorama::papermario
