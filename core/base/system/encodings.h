#pragma once

#include <string>
#include <string_view>

namespace diorama {

/// Shift-JIS is Microsoft's, code page 932.
enum class Encoding { Utf8, ShiftJis, Utf16LittleEndian, Utf16BigEndian };

/// Takes what it can convert off the front of `rest`.
std::string takeConverted(std::string_view& rest, Encoding from, Encoding to);

} // namespace diorama
