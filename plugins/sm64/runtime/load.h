#pragma once

#include "core/c/compiler.h"
#include "core/engine.h"

namespace diorama::sm64 {

/// The memory map, the engine's variables, every native, and the library with its stock behaviours.
void addRuntimeCalls(c::CompileOptions& options);

/// Null after an error, or if it was stopped.
std::shared_ptr<const Runtime> loadRuntime(const Level& level, const FileReader& files,
                                           const LoadOptions& options, Diagnostics& diagnostics);

/// Gives a size that nothing sets a command of its own in the object's script.
Patches patchOverride(const Level& level, const Edit::Override& edit, const FileReader& files,
                      Diagnostics& diagnostics);

} // namespace diorama::sm64
