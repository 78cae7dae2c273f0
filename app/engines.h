#pragma once

#include "core/engine.h"

namespace diorama {

/// Every engine that the programs host.
Engines builtInEngines();

} // namespace diorama
