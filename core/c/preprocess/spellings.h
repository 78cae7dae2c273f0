#pragma once

#include "core/c/preprocess/token.h"

#include <span>

namespace diorama::c::pp {

struct Spelling {
    std::string_view text;
    Tok kind;
};

/// A kind's plain spelling comes before its GNU ones.
std::span<const Spelling> keywords();

/// The longest punctuator that `text` starts with; empty if there is none.
Spelling punctuatorAt(std::string_view text);

} // namespace diorama::c::pp
