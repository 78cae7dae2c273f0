#pragma once

#include "core/c/preprocess/preprocessor.h"

#include <span>

namespace diorama::c {

/// Where a unit uses a name that it has not declared, and some unit defines it and does not keep it static,
/// puts a declaration before that use. The first definition counts. The units must then share one lifetime.
void shareDeclarations(std::span<TokenStream* const> units);

} // namespace diorama::c
