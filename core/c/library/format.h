#pragma once

#include "core/c/vm/call.h"

namespace diorama::c {

/// What glibc's `vprintf` prints, given the guest's format string and `va_list`.
std::string formatText(Call& call, Address format, Address firstArgument);

} // namespace diorama::c
