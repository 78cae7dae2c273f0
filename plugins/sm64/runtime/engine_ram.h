// Where the engine's variables lie, and what they start as.
#pragma once

#include "core/c/compiler.h"
#include "plugins/sm64/runtime/world.h"

namespace diorama::sm64 {

void addEngineVariables(c::CompileOptions& options);
void initialiseEngineRam(Host& host);
/// Reports each struct that the program lays out otherwise than the host does.
void checkLayouts(const c::Program& program, Diagnostics& diagnostics);

} // namespace diorama::sm64
