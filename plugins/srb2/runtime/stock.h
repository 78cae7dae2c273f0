// The numbers of the stock types, states, sounds, sprites and colours that the game's own logic names.
#pragma once

#include <cstdint>

namespace diorama::srb2 {

namespace mt {
constexpr std::int32_t unknown = 1, player = 3, goldBuzz = 9, redBuzz = 10, jettBomber = 11, jettGunner = 12;
constexpr std::int32_t crawlaCommander = 13, deton = 14, eggMobile = 61, eggMobile2 = 66, ring = 107;
constexpr std::int32_t blueSphere = 109, bombSphere = 111, redTeamRing = 112, blueTeamRing = 113;
constexpr std::int32_t token = 114, redFlag = 115, blueFlag = 116, emblem = 117, emerHunt = 125;
constexpr std::int32_t emeraldSpawn = 126, yellowHoriz = 138, redHoriz = 139, blueHoriz = 140;
constexpr std::int32_t spikeBall = 147, spike = 149, wallSpike = 150, ringBox = 157, ringRedBox = 190;
constexpr std::int32_t ringBlueBox = 191, bounceRing = 539, grenadePickup = 551, coin = 558, hoop = 585;
constexpr std::int32_t nightsChip = 589, nightsStar = 591;
} // namespace mt

namespace sfx {
constexpr std::int32_t ambint = 22, ambmac = 38, amwtr1 = 47, ambin2 = 84;
} // namespace sfx

} // namespace diorama::srb2
