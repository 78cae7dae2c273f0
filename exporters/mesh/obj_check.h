#pragma once

#include "core/base/diagnostics.h"

namespace diorama {

/// Reports the first vertex or face that is cut short or wrong. Assimp would pass over it, or not say where.
void checkObj(FileId file, std::string_view text, Diagnostics& diagnostics);

/// An OBJ or MTL text with no indents, no lines of comment and one kind of line end. Assimp passes over an
/// indented vertex, and joins the next line to a comment that ends in a backslash, as some Shift-JIS
/// characters do.
std::string tidiedObj(std::string_view text);

} // namespace diorama
