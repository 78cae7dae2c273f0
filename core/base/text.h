#pragma once

#include <string>
#include <string_view>

namespace diorama {

/// ASCII only, whatever the locale.
std::string toLower(std::string_view text);
std::string toUpper(std::string_view text);
bool equalsIgnoringCase(std::string_view left, std::string_view right);
std::string_view trim(std::string_view text);

} // namespace diorama
