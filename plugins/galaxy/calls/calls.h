// The natives that resources/galaxy/include/diorama/preview.hpp declares.
#pragma once

#include "core/c/program.h"

namespace diorama::galaxy {

void addSceneCalls(c::Natives& natives);
void addStageCalls(c::Natives& natives);
void addCollisionCalls(c::Natives& natives);
void addVectorCalls(c::Natives& natives);
void addCheckoutCalls(c::Natives& natives);

} // namespace diorama::galaxy
