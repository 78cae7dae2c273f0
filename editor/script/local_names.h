#pragma once

#include "editor/script/code_context.h"

namespace diorama::editor {

/// Fills in the context's `locals` and `owner` from the code before it, whose comments are blanked out.
void findLocalNames(std::string_view code, CodeContext& context);

} // namespace diorama::editor
