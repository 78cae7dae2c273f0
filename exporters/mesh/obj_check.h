#pragma once

#include "core/base/diagnostics.h"

namespace diorama {

/// Reports the first vertex or face that is cut short or wrong. Assimp would pass over it, or not say where.
void checkObj(FileId file, std::string_view text, Diagnostics& diagnostics);

} // namespace diorama
