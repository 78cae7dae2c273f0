#pragma once

#include "core/engine.h"

namespace diorama::papermario {

const Engine& engine();

} // namespace diorama::papermario
