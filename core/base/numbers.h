#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace diorama {

/// Decimal, or hex after "0x", with an optional sign and blanks around it. A leading zero is not octal.
std::optional<std::int64_t> parseInteger(std::string_view text);

/// An integer, or a finite decimal with a point or an exponent, whatever the locale.
std::optional<double> parseReal(std::string_view text);

} // namespace diorama
