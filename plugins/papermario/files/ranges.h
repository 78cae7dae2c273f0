// What a map's sources hold that is too large: for its member, for the game, or for the editor.
#pragma once

#include "core/level/level.h"
#include "plugins/papermario/files/scan.h"

namespace diorama::papermario {

/// Warns of each plain number that its member or its word cannot hold.
void warnOfUnfitNumbers(const ScannedFile& file, Diagnostics& diagnostics);
/// Warns of each field that an edit could not have set so.
void warnOfUnfitFields(const Level& level, Diagnostics& diagnostics);

/// False, with an error, if the sources have more variables or objects than the editor takes.
bool fitsEditor(const Sources& sources, Diagnostics& diagnostics);

} // namespace diorama::papermario
