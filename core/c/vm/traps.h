// Says why a program stopped, and where.
#pragma once

#include "core/c/vm/interpreter.h"

namespace diorama::c {

/// A trap at the nearest call in a user's file, with notes for its callers.
Outcome trapHere(Machine& machine, std::string message);
/// The same, as if the call that had `depth` callers were the last, and stood at `instruction`.
Outcome trapAt(Machine& machine, std::uint32_t depth, std::uint32_t instruction, std::string message);
/// Where `trapHere` would point.
Span userSpan(Machine& machine);

/// Why the interpreter could not execute the instruction under the cursor.
std::string describeFault(const Wiring& wiring);
/// Why there is no room for a call of `callee` from the cursor, with its window at `window`. Empty if there
/// is.
std::string describeOverflow(const Wiring& wiring, const Function& callee, std::uint32_t window);
std::string describeBadFunctionPointer(Address address);

} // namespace diorama::c
