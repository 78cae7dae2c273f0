#pragma once

#include "core/c/preprocess/token.h"

#include <span>
#include <string>

namespace diorama::c {

/// The text of `expression`, with each enumerator of `unit` replaced by the arithmetic that defines it.
std::string spellOutEnumerators(std::span<const Token> expression, std::span<const Token> unit);

} // namespace diorama::c
