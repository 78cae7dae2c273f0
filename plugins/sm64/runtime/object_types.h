#pragma once

#include "core/c/vm/memory.h"
#include "plugins/sm64/runtime/build.h"

namespace diorama::sm64 {

/// All but its look.
ObjectType describeType(const Build& build, const c::MemoryView& memory, const LinkedArray& script);
/// It has no script, but is placed as the others are.
ObjectType waterBoxType();

void makeTitlesUnique(std::vector<ObjectType>& types);

} // namespace diorama::sm64
