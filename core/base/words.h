#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace diorama {

/// "1 warp", "3 warps". `plural` is for a noun that does not just take an s.
std::string counted(std::int64_t count, std::string_view noun, std::string_view plural = {});

std::string capitalised(std::string_view text);

/// What spaces and tabs keep apart, up to a `#`. They view `line`.
std::vector<std::string_view> wordsBeforeComment(std::string_view line);

} // namespace diorama
