#pragma once

#include "core/base/diagnostics.h"
#include "core/document/patch.h"
#include "core/level/edit.h"

namespace diorama::papermario {

Patches patchLevel(const Level& level, const Edit& edit, Diagnostics& diagnostics);

} // namespace diorama::papermario
