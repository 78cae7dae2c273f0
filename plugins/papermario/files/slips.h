// Reading on past a slip that would take the rest of a file with it, such as a brace left open.
#pragma once

#include "plugins/papermario/files/scan.h"

namespace diorama::papermario {

/// The first error outside the variables of a `.c` file, or null.
const Diagnostic* firstSlip(const ScannedFile& file);

/// The same length, with spaces for the declaration at `offset`. Declarations are told apart by their text
/// alone: each starts a line with a letter.
std::string withoutDeclarationAt(std::string text, std::size_t offset);

} // namespace diorama::papermario
