// Drawings that stand in for sprites where the game's archives are not at hand.
#pragma once

#include "plugins/srb2/art/art.h"

namespace diorama::srb2 {

/// What decides how an object is drawn.
struct Appearance {
    std::int32_t type = 0;
    std::int32_t sprite = 0;
    std::uint32_t frame = 0;
    std::uint32_t flags = 0;
    std::int32_t colour = 0;
};

/// As it is spawned.
Appearance appearanceOf(const Definitions& definitions, std::int32_t type);
/// Its sprite, or else a marker of its kind that fills its box. Empty for one that has no sprite and touches
/// nothing.
std::optional<Billboard> billboardOf(const Art& art, const Definitions& definitions,
                                     const Appearance& appearance);

} // namespace diorama::srb2
