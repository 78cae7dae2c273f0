// The actions of monitors, their icons, spikes and steam.
#include "plugins/srb2/actions/act.h"
#include "plugins/srb2/player/player.h"
#include "plugins/srb2/runtime/combat.h"
#include "plugins/srb2/runtime/physics.h"

#include <algorithm>

namespace diorama::srb2 {
namespace {

void releaseIcon(Act a, std::int32_t height) {
    constexpr std::int32_t surprises[] = {
        mt::ringIcon,    mt::sneakersIcon, mt::invulnIcon,     mt::whirlwindIcon, mt::elementalIcon,
        mt::attractIcon, mt::forceIcon,    mt::armageddonIcon, mt::oneUpIcon,     mt::eggmanIcon};
    const auto type =
        a.info().damage == mt::unknown ? surprises[a.game.randomKey(std::size(surprises))] : a.info().damage;
    if (auto* icon = spawnFrom(a.game, a.self, {0, 0, toFixed(height)}, type))
        icon->target = a.self.target;
}

void monitorPop(Act a) {
    auto& self = a.self;
    a.sound(a.info().deathsound);
    spawnFrom(a.game, self, {0, 0, self.height / 4}, mt::explode);
    self.health = 0;
    self.flags = (self.flags & ~mf::solid) | mf::noClip;
    a.game.relist(self);
    releaseIcon(a, 13);
}

void goldMonitorPop(Act a) {
    a.sound(a.info().deathsound);
    a.self.flags &= ~(mf::monitor | mf::shootable);
    a.self.fuse = 0;
    a.game.relist(a.self);
    releaseIcon(a, 14);
}

void goldMonitorSparkle(Act a) {
    const auto angle = degreesToAngle(a.game.world.leveltime * 21 % 360);
    const auto radius = a.self.radius >> 16;
    for (const auto halves : {4, 5, 6})
        if (auto* sparkle =
                spawnFrom(a.game, a.self, {sine(angle) * radius, cosine(angle) * radius}, mt::boxSparkle))
            sparkle->mom.z = sparkle->rise(halves * fracUnit / 2);
}

/// Does nothing unless the player is the target.
template <void (*Effect)(Act, Player&)>
void forPlayer(Act a) {
    if (a.target() == &a.game.player())
        Effect(a, a.game.world.player);
}
void ringBox(Act a, Player&) {
    giveRings(a.game, a.info().reactiontime);
    a.game.sound(a.target(), a.info().seesound);
}
void awardScore(Act a, Player& player) {
    player.score += a.info().reactiontime;
    a.game.sound(a.target(), a.info().seesound);
}
void ringDrain(Act a, Player& player) {
    giveRings(a.game, -std::min(a.var1, player.rings));
}
void extraLife(Act, Player& player) {
    player.lives = std::min(player.lives + 1, 99);
}
void eggmanBox(Act a, Player&) {
    damage(a.game, *a.target(), &a.self, &a.self);
}

void spikeRetract(Act a) {
    auto& self = a.self;
    if (self.has(mf::noBlockmap))
        return;
    setBits(self.flags, mf::solid, a.var1);
    setBits(self.flags, mf::noClipThing, !a.var1);
    if (a.var1)
        checkPosition(a.game, self, self.pos.x, self.pos.y);
}

void setSolidSteam(Act a) {
    a.self.flags = (a.self.flags & ~mf::noClip) | mf::special;
    if (!a.self.has2(mf2::ambush))
        a.sound(a.game.chance(fracUnit / 8) ? a.info().deathsound : a.info().painsound);
    a.self.mom.z += a.self.rise(1);
}

constexpr NamedAction table[] = {
    {"A_MonitorPop", monitorPop},
    {"A_GoldMonitorPop", goldMonitorPop},
    {"A_GoldMonitorRestore",
     [](Act a) {
         a.self.flags |= mf::monitor | mf::shootable;
         a.self.health = 1;
     }},
    {"A_GoldMonitorSparkle", goldMonitorSparkle},
    {"A_RingBox", forPlayer<ringBox>},
    {"A_AwardScore", forPlayer<awardScore>},
    {"A_RingDrain", forPlayer<ringDrain>},
    {"A_ExtraLife", forPlayer<extraLife>},
    {"A_EggmanBox", forPlayer<eggmanBox>},
    {"A_SpikeRetract", spikeRetract},
    {"A_SetSolidSteam", setSolidSteam},
    {"A_UnsetSolidSteam", [](Act a) { a.self.flags = (a.self.flags & ~mf::special) | mf::noClip; }},
};

} // namespace

ActionTable itemActions() {
    return table;
}

} // namespace diorama::srb2
