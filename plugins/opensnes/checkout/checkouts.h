#pragma once

#include "core/checkouts.h"

namespace diorama::opensnes {

/// The levels of an SDK's checkout are those games in it that use the object engine.
const Checkouts& sdkCheckouts();

} // namespace diorama::opensnes
