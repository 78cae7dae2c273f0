#pragma once

#include "plugins/papermario/runtime/world.h"

namespace diorama::papermario {

Frame describeFrame(const View& view);

} // namespace diorama::papermario
