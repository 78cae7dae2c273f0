#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace diorama::tiled {

void appendUtf8(std::string& to, char32_t code);
/// Empty if the text is not UTF-8.
std::optional<std::u32string> decodeUtf8(std::string_view text);

} // namespace diorama::tiled
