#pragma once

#include "core/checkouts.h"

namespace diorama::sm64 {

const Checkouts& decompilations();

} // namespace diorama::sm64
