#pragma once

#include "core/c/compiler.h"

namespace diorama::c {

/// Defines what the headers of `resources/c/include` declare. A native that `options` already has is kept.
/// Output goes to the sinks of `RunSettings`.
void addStandardLibrary(CompileOptions& options);

} // namespace diorama::c
