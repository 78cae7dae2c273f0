#pragma once

#include "core/engine.h"

namespace diorama::sm64 {

const Engine& engine();

} // namespace diorama::sm64
