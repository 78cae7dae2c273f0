#pragma once

#include "core/c/compiler.h"

namespace diorama::opensnes {

/// Turns the options for an OpenSNES game into those for a PVSnesLib one.
void adaptToPvSnesLib(c::CompileOptions& options);

} // namespace diorama::opensnes
