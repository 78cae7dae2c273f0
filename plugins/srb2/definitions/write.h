#pragma once

#include "plugins/srb2/definitions/scripts.h"

namespace diorama::srb2 {

/// The free slots, types and states that turn `before` into `after`. It warns of a value that it cannot
/// write.
std::string writeDefinitions(const Definitions& before, const Definitions& after, Language language,
                             Diagnostics& diagnostics);

} // namespace diorama::srb2
