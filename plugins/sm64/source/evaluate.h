#pragma once

#include "core/c/preprocess/token.h"

#include <map>
#include <optional>
#include <span>
#include <vector>

namespace diorama::sm64 {

using Enumerators = std::map<std::string_view, std::int64_t>;

/// Arithmetic on numbers, `enumerators` and the game's constants, without its fraction. Empty for all else.
std::optional<std::int64_t> evaluate(std::span<const c::Token> tokens, const Enumerators& enumerators);

/// Adds those of an `enum`'s body that can be worked out, and gives their names.
std::vector<std::string_view> readEnumerators(std::span<const c::Token> body, Enumerators& enumerators);

} // namespace diorama::sm64
