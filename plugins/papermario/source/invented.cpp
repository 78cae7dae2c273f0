#include "plugins/papermario/source/invented.h"

#include <algorithm>
#include <array>

namespace diorama::papermario {
namespace {

/// The numbers that its names may be given.
struct Family {
    std::string_view prefix;
    std::int32_t first;
    std::int32_t count;
    /// It comes from the ROM's assets, and so a checkout may lack it too.
    bool isFromAssets = false;
};
constexpr std::array<Family, 17> families{{{"ANIM_", 0x1000000, 0xFFFFFF, true},
                                           {"MSG_", 0x1000000, 0xFFFFFF, true},
                                           {"SHADING_", 0x1000, 0xFFFF, true},
                                           {"MODEL_", 0, 1024, true},
                                           {"COLLIDER_", 0x1000, 0xFFF, true},
                                           {"ZONE_", 0x1000, 0xFFF, true},
                                           {"SPR_", 1, 0xFFF, true},
                                           {"ICON_", 0x1000, 0xFFFFF, true},
                                           {"MAX_IMG_", 0x1000, 0xFFF, true},
                                           {"SOUND_", 0x10000, 0xFFFF},
                                           {"SONG_", 0x1000, 0xFFFF},
                                           {"EFFECT_", 0x1000, 0xFFFF},
                                           {"BTL_", 0x4000, 0x3FFF},
                                           {"GF_", -130'000'000, 2048},
                                           {"GB_", -170'000'000, 512},
                                           {"AF_", -110'000'000, 256},
                                           {"AB_", -150'000'000, 16}}};

const Family* familyOf(std::string_view name) {
    const auto found =
        std::ranges::find_if(families, [&](const Family& family) { return name.starts_with(family.prefix); });
    return found == families.end() ? nullptr : &*found;
}

} // namespace

std::set<std::string> findUndefinedNames(std::span<const c::Token> tokens, bool isInCheckout) {
    std::set<std::string_view> used;
    std::set<std::string_view> defined;
    bool inEnum = false;
    auto before = c::Tok::End;
    for (const auto& token : tokens) {
        inEnum = token.kind == c::Tok::Enum ||
                 (inEnum && token.kind != c::Tok::RightBrace && token.kind != c::Tok::Semicolon);
        const auto* family = token.kind == c::Tok::Identifier ? familyOf(token.text) : nullptr;
        if (family && (family->isFromAssets || !isInCheckout))
            (inEnum && (before == c::Tok::LeftBrace || before == c::Tok::Comma) ? defined : used)
                .insert(token.text);
        before = token.kind;
    }
    std::set<std::string> names;
    for (const auto name : used)
        if (!defined.contains(name))
            names.emplace(name);
    return names;
}

std::int32_t numberFor(std::string_view name) {
    const auto& family = *familyOf(name);
    std::uint32_t hash = 0;
    for (const char letter : name)
        hash = hash * 31 + static_cast<std::uint8_t>(letter);
    return family.first + static_cast<std::int32_t>(hash % static_cast<std::uint32_t>(family.count));
}

NamedNumbers inventNumbers(const std::set<std::string>& names, const NamedNumbers& known) {
    NamedNumbers numbers;
    std::set<std::int32_t> taken;
    for (const auto& name : names) {
        if (const auto found = known.find(name); found != known.end()) {
            numbers.insert(*found);
            continue;
        }
        const auto& family = *familyOf(name);
        const auto wanted = numberFor(name) - family.first;
        for (std::int32_t tried = 0; tried < family.count; ++tried)
            if (const auto number = family.first + (wanted + tried) % family.count;
                taken.insert(number).second) {
                numbers[name] = number;
                break;
            }
    }
    return numbers;
}

} // namespace diorama::papermario
