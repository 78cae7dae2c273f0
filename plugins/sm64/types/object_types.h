#pragma once

#include "core/c/vm/memory.h"
#include "plugins/sm64/runtime/build.h"

namespace diorama::sm64 {

/// All but its look.
ObjectType describeType(const Build& build, const c::MemoryView& memory, const LinkedArray& script);
/// The checkout's scripts that the level does not reach.
std::vector<ObjectType> describeUnreachedTypes(const Build& build);
/// Those that people place most come first.
void sortByCategory(std::vector<ObjectType>& types);
/// In a checkout: names each type's usual model, and shows it where no object has shown another.
void addUsualModels(const Build& build, std::vector<ObjectType>& types);
/// It has no script, but is placed as the others are.
ObjectType waterBoxType();

void makeTitlesUnique(std::vector<ObjectType>& types);

} // namespace diorama::sm64
