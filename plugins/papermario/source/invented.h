// Names that only a build of the game defines, such as `ANIM_*` and `MSG_*`, and the numbers made up for
// them.
#pragma once

#include "core/c/preprocess/token.h"

#include <map>
#include <set>
#include <span>

namespace diorama::papermario {

using NamedNumbers = std::map<std::string, std::int32_t, std::less<>>;

/// Those that the tokens use and no enum among them defines. A checkout has more of the names itself, so
/// that the others are slips there.
std::set<std::string> findUndefinedNames(std::span<const c::Token> tokens, bool isInCheckout);

/// It follows from the name alone, so that it lasts through edits.
std::int32_t numberFor(std::string_view name);
/// All different, but where `known` says otherwise.
NamedNumbers inventNumbers(const std::set<std::string>& names, const NamedNumbers& known);

} // namespace diorama::papermario
