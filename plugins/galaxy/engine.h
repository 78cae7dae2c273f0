#pragma once

#include "core/engine.h"

namespace diorama::galaxy {

const Engine& engine();

} // namespace diorama::galaxy
