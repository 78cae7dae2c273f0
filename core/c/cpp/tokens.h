#pragma once

#include "core/c/preprocess/preprocessor.h"

namespace diorama::c::cpp {

/// Turns C's tokens into those of C++: more keywords, `::`, and no `[[attributes]]`. A `>>` is followed by
/// a spare `>`, so that it can also close two lists of template arguments.
void adaptTokens(TokenStream& stream);

/// The feature that a `Tok::Refused` belongs to.
std::string_view refusedFeature(const Token& token);

} // namespace diorama::c::cpp
