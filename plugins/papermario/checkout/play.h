// A frame's part in a checkout, where the map's code runs beside the game's own.
#pragma once

#include "plugins/papermario/runtime/registry.h"

namespace diorama::papermario {

/// What `resources/papermario/checkout` needs, and the calls of its `logged.txt`.
void addCheckoutCalls(Registry& registry);

/// Starts the map. Without its main script, this makes its entities and its first list of NPCs.
void beginInCheckout(Host& host);
void stepCheckout(Host& host);

/// `stepScript`. A script that reaches something which does not compile ends, or passes over the command
/// that would start it, with a warning. The warning has the placement of the script's NPC.
Status stepPastSlips(Host& host, Evt& script, std::int32_t& budget);
/// Whether this is the address of something that does not compile; then it warns, as `stepPastSlips` does.
bool leavesOut(Host& host, Address address, GuestPtr<NpcData> owner);
/// Why this name of the map's, or of the engine's, is not in the program. It may have no place.
Diagnostic whyMissing(const Build& build, std::string_view name);
/// Null unless `MakeNpcs` made the enemy.
GuestPtr<NpcData> recordOf(const Host& host, GuestPtr<Enemy> enemy);

} // namespace diorama::papermario
