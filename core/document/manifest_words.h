#pragma once

#include <array>
#include <string_view>

namespace diorama {

inline constexpr int manifestVersion = 1;

inline constexpr std::array<std::string_view, 3> roleNames{"scenery", "collision", "model"};
inline constexpr std::array<std::string_view, 3> blockNames{"box", "ramp", "sphere"};

} // namespace diorama
