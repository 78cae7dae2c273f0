#pragma once

#include "core/level/schema.h"

#include <tl/expected.hpp>

#include <span>
#include <string_view>

namespace diorama {

enum class Division : std::uint8_t {
    Exact,
    Truncating, ///< as in C, where both sides are whole
};

/// Works out what a user typed into a number field: decimal and hex numbers, `names` in any letter case,
/// brackets, and + - * / | with C's precedence. The error is a reason that a message can end with.
tl::expected<double, std::string> evaluateArithmetic(std::string_view text, std::span<const NamedValue> names,
                                                     Division division);

} // namespace diorama
