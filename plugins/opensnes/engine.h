#pragma once

#include "core/engine.h"

namespace diorama::opensnes {

const Engine& engine();

} // namespace diorama::opensnes
