// The game's own behaviours: those that the library has, and placeholders for the rest.
#pragma once

#include "plugins/sm64/source/scan.h"

namespace diorama::sm64 {

FileId placeholderFile();

/// The text of `placeholderFile`. It keeps all of the library's scripts in the program, and has a script that
/// does nothing for each stock behaviour that the tables name and nobody defines. Each of those gets a
/// warning.
std::string writePlaceholders(const ScannedFiles& scanned, Diagnostics& diagnostics);

} // namespace diorama::sm64
