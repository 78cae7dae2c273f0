// The console's colour combiner: (a - b) * c + d, for the colour and again for the alpha.
#pragma once

#include <array>
#include <glm/vec4.hpp>
#include <string_view>

namespace diorama::sm64 {

enum class Input : std::uint8_t { Zero, One, Combined, Texel, TexelAlpha, Shade, Primitive, Environment };

/// a, b, c and d of the colour, then of the alpha.
using CombinerCycle = std::array<Input, 8>;

/// Takes a word of `gsDPSetCombineLERP`, such as "TEXEL0".
Input inputNamed(std::string_view name);
/// Takes a name such as "G_CC_MODULATERGBA". One that it does not know is lit texture.
CombinerCycle cycleNamed(std::string_view name);

struct Combiner {
    std::array<CombinerCycle, 2> cycles{cycleNamed("G_CC_SHADE"), cycleNamed("G_CC_SHADE")};
    glm::vec4 primitive{1};
    glm::vec4 environment{1};

    glm::vec4 apply(const glm::vec4& shade, const glm::vec4& texel) const;
};

} // namespace diorama::sm64
