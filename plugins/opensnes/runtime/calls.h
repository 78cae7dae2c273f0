// The SDK's functions that decide what objects do.
#pragma once

#include "core/c/compiler.h"

namespace diorama::opensnes {

void addObjectCalls(c::CompileOptions& options);
/// What the loops of `library/passes.c` ask of the host.
void addPassCalls(c::CompileOptions& options);
void addMapCalls(c::CompileOptions& options);
/// Frames, the pad and random numbers.
void addConsoleCalls(c::CompileOptions& options);

} // namespace diorama::opensnes
