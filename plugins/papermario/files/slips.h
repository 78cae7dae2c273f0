// Reading on past a slip that would take the rest of a file with it, such as a brace left open.
#pragma once

#include "plugins/papermario/files/scan.h"

namespace diorama::papermario {

/// The first error of a `.c` file that is outside its variables, or else that ends a record or a script
/// early. Null if there is none.
const Diagnostic* firstSlip(const ScannedFile& file);

/// Ways to do without a slip, the smallest first: each is the text with spaces in the place of some lines.
std::vector<std::string> textsWithout(const Diagnostic& slip, const ScannedFile& file,
                                      const std::string& text);

} // namespace diorama::papermario
