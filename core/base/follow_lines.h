#pragma once

#include <cstdint>
#include <string_view>

namespace diorama {

/// Where a line of `before` stands in `after`, both counted from 1. A line that was rewritten keeps its
/// place among its neighbours, and one that was deleted gives way to the next.
std::uint32_t followLine(std::string_view before, std::uint32_t line, std::string_view after);

} // namespace diorama
