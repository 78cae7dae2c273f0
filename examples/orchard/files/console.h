// What the game and its console fix.
#pragma once

#include <cstddef>

namespace diorama::orchard {

constexpr auto levelExtension = ".orchard";
constexpr auto playerType = "gardener";
constexpr int screenWidth = 128, screenHeight = 96, spriteSide = 8;
constexpr std::size_t mostObjects = 32;

} // namespace diorama::orchard
