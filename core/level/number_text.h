// A number as a script writes it: a sign, C's bases, a fraction and a suffix.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace diorama {

std::optional<double> readNumberText(std::string_view text);

/// `value` in the style of `text`: its base, letter case, padding, point and suffix.
std::string rewriteNumberText(std::string_view text, double value);

} // namespace diorama
