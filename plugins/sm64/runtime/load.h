#pragma once

#include "plugins/sm64/runtime/game.h"

namespace diorama::sm64 {

/// The memory map, the engine's variables, every native, and the library with its stock behaviours.
void addRuntimeCalls(c::CompileOptions& options);

/// Null after an error, or if it was stopped.
std::shared_ptr<const Game> loadGame(const Level& level, const FileReader& files, const LoadOptions& options,
                                     OnTrap onTrap, Diagnostics& diagnostics);

} // namespace diorama::sm64
