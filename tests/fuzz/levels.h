// For the targets that read a whole level, one of whose files is the input.
#pragma once

#include "core/document/open_project.h"
#include "fuzz/target.h"

namespace diorama::fuzz {

/// The files as they are after the patches.
Files patched(const Files& files, Patches patches);

/// The engine's starter level, in a folder that lasts as long as the program.
const std::string& starterFolder(const Engine& engine);

/// Does what a user would: opens, checks and exports the level, then moves, copies and deletes an object,
/// and plays `frames`. Whether it was read without an error.
bool exerciseLevel(const Engine& engine, const OpenRequest& request, const Files& files, int frames = 0);

/// The same, for the starter level with `input` in place of its file `name`.
bool exerciseStarter(const Engine& engine, std::string_view name, std::string_view input, int frames = 0);

} // namespace diorama::fuzz
