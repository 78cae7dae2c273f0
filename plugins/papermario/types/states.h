// The states of an NPC's AI, and the callbacks of an entity's script.
#pragma once

#include "core/c/written/state_tracer.h"
#include "core/level/level.h"

namespace diorama::papermario {

/// "wander", "patrol" or "guard" for a callable that is one of the game's AIs; otherwise empty.
std::string_view stockAiRound(std::string_view callable);

/// By the name of each callable that an AI script calls and that keeps states in `functionTemp[0]`.
std::map<std::string, c::StateMachine> statesOfOwnAi(const Level& level, const FileReader& files);

StateGraph stateGraphOf(const Level& level, const ObjectType& type, const FileReader& files);

} // namespace diorama::papermario
