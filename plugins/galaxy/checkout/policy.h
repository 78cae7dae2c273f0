// Which of a checkout's code the preview does not run, and what it does instead. The lists are in
// resources/galaxy/checkout.
#pragma once

#include "core/c/program.h"

namespace diorama::galaxy {

/// What a source is part of, such as "the game's cameras", if it is left out. `path` is from the checkout's
/// top.
std::string_view leftOutPartOf(std::string_view path);
/// The native that logs this function, or answers for it. Null if there is none.
const c::Native* standInFor(std::string_view function);
/// The built-in source that defines it against the checkout's own declarations. No file if there is none.
FileId replacementFor(std::string_view name);

} // namespace diorama::galaxy
