#include "plugins/sm64/models/combiner.h"

#include <algorithm>
#include <glm/common.hpp>

namespace diorama::sm64 {

using enum Input;

Input inputNamed(std::string_view name) {
    constexpr std::array<std::pair<std::string_view, Input>, 8> inputs{{{"1", One},
                                                                        {"COMBINED", Combined},
                                                                        {"TEXEL0", Texel},
                                                                        {"TEXEL1", Texel},
                                                                        {"TEXEL0_ALPHA", TexelAlpha},
                                                                        {"SHADE", Shade},
                                                                        {"PRIMITIVE", Primitive},
                                                                        {"ENVIRONMENT", Environment}}};
    const auto found = std::ranges::find(inputs, name, &std::pair<std::string_view, Input>::first);
    return found == inputs.end() ? Zero : found->second;
}

// The names are regular: a way to colour, then a way to fade.
CombinerCycle cycleNamed(std::string_view name) {
    name.remove_prefix(name.starts_with("G_CC_") ? std::string_view("G_CC_").size() : 0);
    if (name.ends_with('2'))
        return {Zero, Zero, Zero, Combined, Zero, Zero, Zero, Combined};
    const auto tint = name.ends_with("_PRIM") || name == "PRIMITIVE" ? Primitive : Shade;
    name = name.substr(0, name.find('_'));
    const bool isPlain = name.starts_with("SHADE") || name == "PRIMITIVE";
    CombinerCycle cycle{Texel, Zero, tint, Zero};
    if (isPlain || name.starts_with("DECAL"))
        cycle = {Zero, Zero, Zero, isPlain ? tint : Texel};
    else if (name.starts_with("BLENDRGB"))
        cycle = {Texel, Shade, TexelAlpha, Shade};
    else if (name.starts_with("FADE"))
        cycle = {name == "FADE" ? Shade : Texel, Zero, Environment, Zero};

    const bool isCutOut = name.ends_with("DECALA") || name == "MODULATEFADE" ||
                          (name.ends_with('A') && !isPlain && !name.starts_with("BLENDRGB"));
    cycle[4] = isCutOut ? Texel : One;
    cycle[6] = name.find("FADE") != name.npos                    ? Environment
               : name.ends_with("DECALA") || name == "DECALRGBA" ? One
                                                                 : tint;
    return cycle;
}

glm::vec4 Combiner::apply(const glm::vec4& shade, const glm::vec4& texel) const {
    std::array values{glm::vec4(0),       glm::vec4(1), shade,     texel,
                      glm::vec4(texel.a), shade,        primitive, environment};
    auto& combined = values[static_cast<std::size_t>(Combined)];
    for (const auto& cycle : cycles) {
        const auto mix = [&](std::size_t first) {
            const auto input = [&](std::size_t at) {
                return values[static_cast<std::size_t>(cycle[first + at])];
            };
            return glm::clamp((input(0) - input(1)) * input(2) + input(3), 0.0F, 1.0F);
        };
        combined = glm::vec4(glm::vec3(mix(0)), mix(4).a);
    }
    return combined;
}

} // namespace diorama::sm64
