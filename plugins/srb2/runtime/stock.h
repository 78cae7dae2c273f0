// The numbers of the stock types, states, sounds, sprites and colours that the game's own logic names.
#pragma once

#include <cstdint>

namespace diorama::srb2 {

namespace mt {
constexpr std::int32_t unknown = 1, thok = 2, player = 3, goldBuzz = 9, redBuzz = 10, jettBomber = 11;
constexpr std::int32_t jettGunner = 12, crawlaCommander = 13, deton = 14, skim = 15, popUpTurret = 17;
constexpr std::int32_t spincushion = 18, crushstacean = 19, crushClaw = 20, banpyura = 22, banpSpring = 23,
                       jetJaw = 24;
constexpr std::int32_t vulture = 26, pointy = 27, roboHood = 29, facestabberSpear = 31, eggGuard = 32;
constexpr std::int32_t eggShield = 33, springShell = 39, yellowShell = 40, unidus = 41;
constexpr std::int32_t sonic3kBossExplode = 55, bossFlyPoint = 56, eggMobile = 61, eggMobile2 = 66;
constexpr std::int32_t cybrakdemonTargetReticule = 97, ring = 107, flingRing = 108, blueSphere = 109;
constexpr std::int32_t flingBlueSphere = 110, bombSphere = 111, redTeamRing = 112, blueTeamRing = 113;
constexpr std::int32_t token = 114, redFlag = 115, blueFlag = 116, emblem = 117, emerHunt = 125;
constexpr std::int32_t emeraldSpawn = 126, fan = 128, steam = 129, balloon = 131, yellowSpring = 132;
constexpr std::int32_t yellowDiag = 135, redDiag = 136, blueDiag = 137, yellowHoriz = 138, redHoriz = 139;
constexpr std::int32_t blueHoriz = 140, bubbles = 145, spikeBall = 147, spike = 149, wallSpike = 150;
constexpr std::int32_t wallSpikeBase = 151, starPost = 152, boxSparkle = 156, ringBox = 157;
constexpr std::int32_t ringRedBox = 190, ringBlueBox = 191, ringIcon = 192, attractIcon = 194;
constexpr std::int32_t forceIcon = 195, armageddonIcon = 196, whirlwindIcon = 197, elementalIcon = 198;
constexpr std::int32_t sneakersIcon = 199, invulnIcon = 200, oneUpIcon = 201, eggmanIcon = 202, rocket = 211;
constexpr std::int32_t energyBall = 215, turretLaser = 218, cannonBall = 219, arrow = 221, thzTree = 248;
constexpr std::int32_t thzTreeBranch = 249, gargoyle = 251, waterDrip = 254, waterDrop = 255, kelp = 262;
constexpr std::int32_t dszStalagmite = 265, dsz2Stalagmite = 266, flame = 269, eggStatue = 271;
constexpr std::int32_t cezPole1 = 291, cezPole2 = 292, cezBanner1 = 293, cezBanner2 = 294, candle = 298;
constexpr std::int32_t candlePricket = 299, flameHolder = 300, oilLamp = 328, bigFernLeaf = 359;
constexpr std::int32_t bigFern = 360, torchFlower = 362, glaregoyle = 365, glaregoyleUp = 366;
constexpr std::int32_t glaregoyleDown = 367, glaregoyleLong = 368, sszTree = 390, sszTreeBranch = 391;
constexpr std::int32_t sszTree2 = 392, sszTree2Branch = 393, jacko1 = 401, jacko2 = 402, jacko3 = 403;
constexpr std::int32_t hhzTreeTop = 404, hhzTreePart = 405, flicky01 = 477, flicky02 = 479, flicky03 = 481;
constexpr std::int32_t flicky08 = 491, flicky11 = 497, flicky12 = 499, seed = 513, splish = 516,
                       spinDust = 523;
constexpr std::int32_t particle = 525, score = 527, ambient = 535, cork = 536, bounceRing = 539;
constexpr std::int32_t grenadePickup = 551, coin = 558, flingCoin = 559, nightSparkle = 582, hoop = 585;
constexpr std::int32_t hoopCollide = 586, hoopCenter = 587, nightsChip = 589, flingNightsChip = 590;
constexpr std::int32_t nightsStar = 591, pian = 601, penguinator = 603, hiveElemental = 607;
constexpr std::int32_t bumblebore = 608, cacolantern = 611, ghost = 623, overlay = 624, explode = 630;
constexpr std::int32_t rockCrumble1 = 635, rockCrumble16 = 650, brickDebris = 652, woodDebris = 653;
constexpr std::int32_t ray = 658;
} // namespace mt

namespace st {
constexpr std::int32_t playStnd = 11, playWalk = 13, playRun = 15, playPain = 17, playDead = 19;
constexpr std::int32_t playRoll = 21, playJump = 23, playSpring = 24, playFall = 25, playSpinDash = 28;
constexpr std::int32_t spincushionAim1 = 180, spincushionAim5 = 184, oilLampFlare = 1385, steam1 = 2024;
} // namespace st

namespace sfx {
constexpr std::int32_t altdi1 = 1, altow1 = 5, jump = 14, spin = 17, spndsh = 18, zoom = 20, ambint = 22;
constexpr std::int32_t ambmac = 38, amwtr1 = 47, splish = 62, ambin2 = 84, cybdth = 98, deton = 99,
                       dmpain = 101;
constexpr std::int32_t pop = 119, hoop1 = 191, prloop = 195, brakrx = 243, s3k47 = 378, s3k49 = 380;
constexpr std::int32_t s3k64 = 407, s3k96 = 457;
} // namespace sfx

namespace spr {
constexpr std::int32_t jetf = 41, flam = 166, fl10 = 269;
} // namespace spr

namespace skincolor {
constexpr std::int32_t black = 8, beige = 23, lavender = 28, ruby = 29, salmon = 31, red = 33, sunset = 41;
constexpr std::int32_t orange = 44, gold = 48, yellow = 51, aqua = 70, cyan = 74, blue = 86, vapor = 90;
constexpr std::int32_t purple = 94, bubblegum = 97, neon = 100;
} // namespace skincolor

} // namespace diorama::srb2
