// The live objects of a world, and the values that traces and the inspector read from them.
#pragma once

#include "plugins/papermario/runtime/world.h"

namespace diorama::papermario {

struct ObjectSlot {
    enum class Kind : std::uint8_t { Player, Npc, Entity };
    ObjectId id = 0;
    Kind kind = Kind::Player;
    int slot = 0;
};

/// By id, the player first.
std::vector<ObjectSlot> liveObjects(const View& view);
/// The symbol of its `NpcSettings`; "partner", or "npc" for one that has none.
std::string npcType(const View& view, int slot);
/// Null while it has none.
const Evt* aiScriptOf(const View& view, int slot);

bool isField(const Build& build, std::string_view name);
Value readField(const View& view, const ObjectSlot& object, std::string_view name);
/// Throws a `PokeRefusal` if the object stores no such number, or the value does not fit.
void writeField(Host& host, const ObjectSlot& object, std::string_view name, const Value& value);

} // namespace diorama::papermario
