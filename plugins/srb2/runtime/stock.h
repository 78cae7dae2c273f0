// The numbers of the stock types, states, sounds, sprites and colours that the game's own logic names.
#pragma once

#include <cstdint>

namespace diorama::srb2 {

namespace mt {
constexpr std::int32_t unknown = 1, thok = 2, player = 3, goldBuzz = 9, redBuzz = 10, jettBomber = 11;
constexpr std::int32_t jettGunner = 12, crawlaCommander = 13, deton = 14, skim = 15, popUpTurret = 17;
constexpr std::int32_t spincushion = 18, crushstacean = 19, crushClaw = 20, banpyura = 22, banpSpring = 23;
constexpr std::int32_t vulture = 26, pointy = 27, roboHood = 29, eggGuard = 32, eggShield = 33;
constexpr std::int32_t springShell = 39, yellowShell = 40, unidus = 41, sonic3kBossExplode = 55;
constexpr std::int32_t bossFlyPoint = 56, eggMobile = 61, eggMobile2 = 66, ring = 107, flingRing = 108;
constexpr std::int32_t blueSphere = 109, flingBlueSphere = 110, bombSphere = 111, redTeamRing = 112;
constexpr std::int32_t blueTeamRing = 113, token = 114, redFlag = 115, blueFlag = 116, emblem = 117;
constexpr std::int32_t emerHunt = 125, emeraldSpawn = 126, fan = 128, steam = 129, balloon = 131;
constexpr std::int32_t yellowSpring = 132, yellowDiag = 135, redDiag = 136, blueDiag = 137;
constexpr std::int32_t yellowHoriz = 138, redHoriz = 139, blueHoriz = 140, bubbles = 145, spikeBall = 147;
constexpr std::int32_t spike = 149, wallSpike = 150, wallSpikeBase = 151, starPost = 152, ringBox = 157;
constexpr std::int32_t ringRedBox = 190, ringBlueBox = 191, rocket = 211, energyBall = 215;
constexpr std::int32_t turretLaser = 218, arrow = 221, thzTree = 248, thzTreeBranch = 249, gargoyle = 251;
constexpr std::int32_t waterDrip = 254, waterDrop = 255, kelp = 262, dszStalagmite = 265;
constexpr std::int32_t dsz2Stalagmite = 266, flame = 269, eggStatue = 271, cezPole1 = 291, cezPole2 = 292;
constexpr std::int32_t cezBanner1 = 293, cezBanner2 = 294, candle = 298, candlePricket = 299;
constexpr std::int32_t flameHolder = 300, oilLamp = 328, bigFernLeaf = 359, bigFern = 360, torchFlower = 362;
constexpr std::int32_t glaregoyle = 365, glaregoyleUp = 366, glaregoyleDown = 367, glaregoyleLong = 368;
constexpr std::int32_t sszTree = 390, sszTreeBranch = 391, sszTree2 = 392, sszTree2Branch = 393;
constexpr std::int32_t jacko1 = 401, jacko2 = 402, jacko3 = 403, hhzTreeTop = 404, hhzTreePart = 405;
constexpr std::int32_t flicky08 = 491, spinDust = 523, particle = 525, score = 527, ambient = 535;
constexpr std::int32_t cork = 536, bounceRing = 539, grenadePickup = 551, coin = 558, flingCoin = 559;
constexpr std::int32_t nightSparkle = 582, hoop = 585, hoopCollide = 586, hoopCenter = 587, nightsChip = 589;
constexpr std::int32_t flingNightsChip = 590, nightsStar = 591, pian = 601, penguinator = 603;
constexpr std::int32_t hiveElemental = 607, bumblebore = 608, cacolantern = 611, ghost = 623, overlay = 624;
constexpr std::int32_t explode = 630, rockCrumble1 = 635, rockCrumble16 = 650, brickDebris = 652;
constexpr std::int32_t woodDebris = 653;
} // namespace mt

namespace st {
constexpr std::int32_t playStnd = 11, playWalk = 13, playRun = 15, playPain = 17, playDead = 19;
constexpr std::int32_t playRoll = 21, playJump = 23, playSpring = 24, playFall = 25, playSpinDash = 28;
constexpr std::int32_t spincushionAim1 = 180, spincushionAim5 = 184, oilLampFlare = 1385, steam1 = 2024;
} // namespace st

namespace sfx {
constexpr std::int32_t altdi1 = 1, altow1 = 5, jump = 14, spin = 17, spndsh = 18, zoom = 20, ambint = 22;
constexpr std::int32_t ambmac = 38, amwtr1 = 47, ambin2 = 84, cybdth = 98, dmpain = 101, pop = 119;
constexpr std::int32_t hoop1 = 191;
} // namespace sfx

namespace spr {
constexpr std::int32_t flam = 166;
} // namespace spr

namespace skincolor {
constexpr std::int32_t red = 33, gold = 48, aqua = 70, blue = 86;
} // namespace skincolor

} // namespace diorama::srb2
