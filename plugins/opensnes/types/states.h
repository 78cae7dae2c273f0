// The engine has no states of its own. A type has them where its update switches on a field of the object.
#pragma once

#include "core/c/written/state_tracer.h"
#include "core/level/level.h"
#include "plugins/opensnes/runtime/record.h"

namespace diorama::opensnes {

struct UpdateStates {
    const RecordField* field = nullptr;
    c::StateMachine machine;
};

/// For each function that has states, by the span of its name.
std::map<Span, UpdateStates> statesOfFunctions(const Level& level, const FileReader& files);

StateGraph stateGraphOf(const Level& level, const ObjectType& type, const FileReader& files);

} // namespace diorama::opensnes
