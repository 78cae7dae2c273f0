#pragma once

#include "core/engine.h"

namespace diorama::srb2 {

const Engine& engine();

} // namespace diorama::srb2
