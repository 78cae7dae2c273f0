// Orchard, a game for an invented console: the example of docs/plugins.md.
#pragma once

#include "core/engine.h"

namespace diorama::orchard {

const Engine& engine();

} // namespace diorama::orchard
