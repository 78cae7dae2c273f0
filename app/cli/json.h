#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace diorama::cli {

inline const std::string jsonNull = "null";

/// Each byte that is not part of valid UTF-8 becomes U+FFFD.
std::string jsonText(std::string_view text);

// These take values that are JSON already.
using JsonMembers = std::vector<std::pair<std::string_view, std::string>>;
std::string jsonObject(const JsonMembers& members);
std::string jsonArray(std::span<const std::string> items);

} // namespace diorama::cli
