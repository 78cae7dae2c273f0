#pragma once

#include "core/c/program.h"
#include "core/level/symbols.h"

namespace diorama::c {

/// All that a program's sources and their headers declare, used or not. It reads them all again.
///
/// A member of a class or a namespace has it as its owner. A typedef's `type` is what it stands for.
Symbols symbolsOf(const Program& program);

} // namespace diorama::c
