// The game's flag words, and its damage types.
#pragma once

#include <cstdint>

namespace diorama::srb2 {

namespace mf {
constexpr std::uint32_t special = 1 << 0, solid = 1 << 1, shootable = 1 << 2, noSector = 1 << 3;
constexpr std::uint32_t noBlockmap = 1 << 4, paperCollision = 1 << 5, pushable = 1 << 6, boss = 1 << 7;
constexpr std::uint32_t spawnCeiling = 1 << 8, noGravity = 1 << 9, ambient = 1 << 10, slideMe = 1 << 11;
constexpr std::uint32_t noClip = 1 << 12, floats = 1 << 13, boxIcon = 1 << 14, missile = 1 << 15;
constexpr std::uint32_t spring = 1 << 16, bounce = 1 << 17, monitor = 1 << 18, noThink = 1 << 19;
constexpr std::uint32_t fire = 1 << 20, noClipHeight = 1 << 21, enemy = 1 << 22, scenery = 1 << 23;
constexpr std::uint32_t pain = 1 << 24, sticky = 1 << 25, nightsItem = 1 << 26, noClipThing = 1 << 27;
constexpr std::uint32_t grenadeBounce = 1 << 28, runSpawnFunc = 1 << 29;
constexpr std::uint32_t hostile = enemy | boss;
constexpr std::uint32_t ghostly = noGravity | noClip | noClipHeight;
} // namespace mf

namespace mf2 {
constexpr std::uint32_t twoD = 1 << 1, dontRespawn = 1 << 2, dontDraw = 1 << 3, slidePush = 1 << 10;
constexpr std::uint32_t classicPush = 1 << 11, invertAimable = 1 << 12, inFloat = 1 << 13, debris = 1 << 14;
constexpr std::uint32_t nightsPull = 1 << 15, justAttacked = 1 << 16, firing = 1 << 17, superFire = 1 << 18;
constexpr std::uint32_t shadow = 1 << 19, strongBox = 1 << 20, objectFlip = 1 << 21, skullFly = 1 << 22;
constexpr std::uint32_t fret = 1 << 23, bossNoTrap = 1 << 24, bossFlee = 1 << 25, bossDead = 1 << 26;
constexpr std::uint32_t ambush = 1 << 27;
} // namespace mf2

namespace mfe {
constexpr std::uint32_t onGround = 1 << 0, justHitFloor = 1 << 1, touchWater = 1 << 2, underwater = 1 << 3;
constexpr std::uint32_t justSteppedDown = 1 << 4, verticalFlip = 1 << 5, sprung = 1 << 9;
} // namespace mfe

/// The parts of a frame word.
namespace ff {
constexpr std::uint32_t frameMask = 0xFF, transShift = 16, transMask = 0xF << transShift,
                        fullBright = 1 << 20;
constexpr std::uint32_t brightMask = 3 << 20, animate = 1 << 28, globalAnim = 1 << 29, randomAnim = 1 << 30;
} // namespace ff

namespace dmg {
constexpr std::uint8_t fire = 2, spike = 4, canHurtSelf = 64, instaKill = 128, deathPit = 131, crushed = 132;
} // namespace dmg

constexpr void setBits(std::uint32_t& word, std::uint32_t bits, bool on) {
    word = on ? word | bits : word & ~bits;
}

} // namespace diorama::srb2
