#pragma once

#include "core/base/span.h"

#include <array>
#include <vector>

namespace diorama {

inline constexpr int manifestVersion = 1;

inline constexpr std::array<std::string_view, 3> roleNames{"scenery", "collision", "model"};
inline constexpr std::array<std::string_view, 3> blockNames{"box", "ramp", "sphere"};

/// The root's elements of one name, and the offset of its closing tag. tinyxml2 tells only lines.
std::pair<std::vector<Span>, std::size_t> findElements(FileId manifest, std::string_view text,
                                                       std::string_view wanted);

} // namespace diorama
