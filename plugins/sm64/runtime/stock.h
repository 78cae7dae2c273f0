// The game's own behaviours: those that the library has, and placeholders for the rest.
#pragma once

#include "core/c/checkout/gaps.h"
#include "plugins/sm64/files/layout.h"

namespace diorama::sm64 {

FileId placeholderFile();

/// The text of `placeholderFile`. It keeps all of the library's scripts in the program, and has a script that
/// does nothing for each stock behaviour that the tables name and nobody defines. Each of those gets a
/// warning.
std::string writePlaceholders(const ScannedFiles& scanned, Diagnostics& diagnostics);

/// In a checkout: a source that reaches the scripts which no command names, such as those of presets, and has
/// a placeholder for each that is missing.
std::string writeCheckoutRoots(const Layout& layout,
                               const std::map<std::string, c::Gap, std::less<>>& missing);

} // namespace diorama::sm64
