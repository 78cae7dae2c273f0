// Shift-JIS as Windows has it (code page 932), to and from UTF-8.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace diorama {

/// A byte that is no character becomes U+FFFD.
std::string fromShiftJis(std::string_view bytes);
/// Empty if the text has a character that Shift-JIS lacks.
std::optional<std::string> toShiftJis(std::string_view text);

} // namespace diorama
