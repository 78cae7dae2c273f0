// Looking for the player, and walking after it in eight directions.
#include "plugins/srb2/actions/act.h"
#include "plugins/srb2/runtime/physics.h"
#include "plugins/srb2/runtime/water.h"

#include <algorithm>

namespace diorama::srb2 {
namespace {

constexpr std::int32_t playerSlots = 32;

/// The game goes round its player slots from `lastlook`, and stops one short. False if that misses the
/// player.
bool lookRound(Game& game, Mobj& looker) {
    const auto first = (looker.lastlook < 0 ? game.randomByte() : looker.lastlook) % playerSlots;
    looker.lastlook = (first + playerSlots - 1) % playerSlots;
    return looker.lastlook != 0;
}

/// The farther the target, the less likely.
bool wantsToShoot(Act a, const Mobj& target) {
    if (a.self.reactiontime || !canSee(a.game, a.self, target))
        return false;
    const auto range =
        a.self.rangeTo(target) - a.self.units(64) - (a.info().meleestate ? 0 : a.self.units(128));
    return a.game.randomByte() >= std::min(range >> 16, 200);
}

/// What all chases begin with. The target, unless the turn has gone on finding one or on recovering.
Mobj* beginChase(Act a, bool givesUp = true) {
    coolDown(a);
    turnToMoveDirection(a.self);
    auto* prey = a.prey();
    if (!prey && !targetPlayer(a) && givesUp)
        showState(a.game, a.self, a.info().spawnstate);
    if (!prey || !a.self.has2(mf2::justAttacked))
        return prey;
    a.self.flags2 &= ~mf2::justAttacked;
    chooseDirection(a);
    return nullptr;
}

void strikeOrWalk(Act a, const Mobj& prey, bool isInReach, bool mayShoot) {
    const auto& info = a.info();
    if (info.meleestate && isInReach) {
        a.sound(info.attacksound);
        a.enter(info.meleestate);
    } else if (mayShoot && info.missilestate && a.self.movecount == 0 && wantsToShoot(a, prey)) {
        a.enter(info.missilestate);
        a.self.flags2 |= mf2::justAttacked;
    } else {
        walk(a, info.speed);
    }
}

bool canStrike(Act a, const Mobj& prey, Fixed reach) {
    return a.self.rangeTo(prey) < reach && a.self.isLevelWith(prey) && canSee(a.game, a.self, prey);
}

void faceStabChase(Act a) {
    if (const auto* prey = beginChase(a))
        strikeOrWalk(a, *prey, canStrike(a, *prey, 4 * (a.self.radius + prey->radius)), true);
}

void skimChase(Act a) {
    const auto& self = a.self;
    if (const auto* prey = beginChase(a, false)) {
        const auto clear = self.flipped() ? prey->pos.z - self.top() : self.pos.z - prey->top();
        strikeOrWalk(a, *prey, self.rangeTo(*prey) < self.units(44) + prey->radius && clear >= self.units(24),
                     true);
    }
}

/// It speeds up as it is hurt, and takes to its melee attack at any range.
void brakChase(Act a) {
    auto& self = a.self;
    const auto& info = a.info();
    if (const auto fewest = std::max(a.var1, 0); self.tics > 1 && a.var1 < self.tics)
        self.tics = std::max(fewest + quotient((self.tics - fewest) * self.health, info.spawnhealth), 1);
    const auto* prey = beginChase(a);
    if (!prey)
        return;
    if (wantsToShoot(a, *prey) && self.movecount == 0) {
        const bool isDesperate =
            info.meleestate &&
            self.health <= a.game.randomRange(info.spawnhealth / 4, info.spawnhealth * 3 / 4);
        if (const auto attack = isDesperate ? info.meleestate : info.missilestate) {
            a.sound(isDesperate ? info.attacksound : 0);
            a.enter(attack);
            self.flags2 |= mf2::justAttacked;
            return;
        }
    }
    walk(a, info.speed);
    a.sound(std::max(a.var2, 0));
    if (info.activesound && a.game.chance(3 * fracUnit / 256))
        a.sound(info.activesound);
}

bool lookAsAsked(Act a) {
    return targetPlayer(a, low(a.var1) ? Sweep::AllAround : Sweep::Ahead, a.self.units(high(a.var1)));
}

void look(Act a) {
    if (!lookAsAsked(a))
        return;
    a.enterIf(a.var2 == 0 || a.var2 == 1, a.info().seestate);
    if ((a.var2 == 0 || a.var2 == 2) && !a.runsInLua("A_PlaySeeSound"))
        a.sound(a.info().seesound);
}

constexpr NamedAction table[] = {
    {"A_Look", look},
    {"A_LookForBetter",
     [](Act a) {
         lookAsAsked(a);
         a.callFaceTarget();
     }},
    {"A_SearchForPlayers",
     [](Act a) {
         if (!a.prey() && !targetPlayer(a) && a.var1 == 0)
             showState(a.game, a.self, a.var2);
     }},
    {"A_Chase", chase},
    {"A_FaceStabChase", faceStabChase},
    {"A_SkimChase", skimChase},
    {"A_BrakChase", brakChase},
    {"A_AttractChase", attractChase},
};

} // namespace

bool stepOn(Act a, std::int32_t speed) {
    constexpr Fixed diagonal = 46341;
    constexpr Fixed eastward[] = {fracUnit, diagonal, 0, -diagonal, -fracUnit, -diagonal, 0, diagonal};
    auto& self = a.self;

    if (self.movedir < 0 || self.movedir > 7 || !self.health)
        return false;
    const Point step{self.scaled(speed * eastward[self.movedir]),
                     self.has2(mf2::twoD) ? 0 : self.scaled(speed * eastward[(self.movedir + 6) % 8])};
    if (self.type == mt::skim && !hasWaterBelow(a.game, self, self.pos.x + step.x, self.pos.y + step.y))
        return false;
    const bool hasMoved = tryStep(a.game, self, step, Ledges::Refuse);
    if (!hasMoved && (self.removed || !self.has(mf::floats) || !a.game.probe.fits))
        return false;
    if (!hasMoved) {
        self.pos.z += self.pos.z < a.game.probe.floor ? self.scaled(floatSpeed) : -self.scaled(floatSpeed);
        keepUnderwater(self);
    }
    setBits(self.flags2, mf2::inFloat, !hasMoved);
    return true;
}

void chooseDirection(Act a) {
    auto& self = a.self;
    const auto* target = a.target();
    if (!target)
        return;
    const auto current = self.movedir >= 0 && self.movedir <= 7 ? self.movedir : noDirection;
    const auto back = current == noDirection ? noDirection : (current + 4) % 8;
    const auto goes = [&](std::int32_t direction) {
        if (direction == noDirection)
            return false;
        self.movedir = direction;
        if (!stepOn(a, a.info().speed))
            return self.removed;
        self.movecount = a.game.randomByte() & 15;
        return true;
    };
    const auto goesOn = [&](std::int32_t direction) { return direction != back && goes(direction); };

    const auto offset = target->pos - self.pos;
    auto first = magnitude(offset.x) <= self.units(10) ? noDirection : offset.x > 0 ? 0 : 4;
    auto second = magnitude(offset.y) <= self.units(10) ? noDirection : offset.y > 0 ? 2 : 6;
    if (first != noDirection && second != noDirection &&
        goesOn(offset.y < 0 ? (offset.x > 0 ? 7 : 5) : (offset.x > 0 ? 1 : 3)))
        return;
    if (a.game.chance(25 * fracUnit / 32) || magnitude(offset.y) > magnitude(offset.x))
        std::swap(first, second);
    if (goesOn(first) || goesOn(second) || goes(current))
        return;
    const bool isAnticlockwise = a.game.coinToss();
    for (std::int32_t turn = 0; turn < 8; ++turn)
        if (goesOn(isAnticlockwise ? turn : 7 - turn))
            return;
    if (!goes(back))
        self.movedir = noDirection;
}

Mobj* spotPlayer(Game& game, Mobj& looker, Sweep sweep, Fixed range) {
    auto& player = game.player();
    if (!lookRound(game, looker) || !player.isAlive() || (range > 0 && looker.distanceTo(player) > range))
        return nullptr;
    const bool isUnnoticed = sweep == Sweep::Ahead &&
                             angleBetween(looker.angleTo(player), looker.angle) > angle90 &&
                             looker.rangeTo(player) > looker.units(64);
    if (isUnnoticed || !canSee(game, looker, player))
        return nullptr;
    looker.lastlook = 0;
    return &player;
}

bool targetPlayer(Act a, Sweep sweep, Fixed range) {
    const auto* player = spotPlayer(a.game, a.self, sweep, range);
    if (player)
        a.self.target = player->self;
    return player != nullptr;
}

void coolDown(Act a) {
    a.self.reactiontime -= a.self.reactiontime != 0;
    if (a.self.threshold)
        a.self.threshold = a.target() && a.target()->isAlive() ? a.self.threshold - 1 : 0;
}

void turnToMoveDirection(Mobj& self) {
    if (self.movedir < 0 || self.movedir > 7)
        return;
    self.angle -= self.angle % angle45;
    if (const auto excess =
            static_cast<std::int32_t>(self.angle - static_cast<Angle>(self.movedir) * angle45))
        self.angle += excess > 0 ? 0 - angle45 : angle45;
}

bool walk(Act a, std::int32_t speed) {
    if (--a.self.movecount >= 0 && stepOn(a, speed))
        return false;
    chooseDirection(a);
    return true;
}

void chase(Act a) {
    if (const auto* prey = beginChase(a))
        strikeOrWalk(a, *prey, !(a.var1 & 1) && canStrike(a, *prey, a.self.units(44) + prey->radius),
                     !(a.var1 & 2));
}

// The player never has a shield that attracts, so all that is left is the search for one.
void attractChase(Act a) {
    auto& self = a.self;
    if (self.has2(mf2::nightsPull) || !self.health)
        return;
    const auto lostType = a.info().reactiontime;
    setBits(self.flags2, mf2::dontDraw,
            a.game.world.leveltime & 1 && self.type == lostType && self.fuse && self.fuse < 2 * ticRate);
    if (a.tracer() == &a.game.player() && lostType && self.type != lostType) {
        if (auto* lost = spawn(a.game, self.pos, lostType))
            lost->mom = self.mom;
        return a.vanish();
    }
    lookRound(a.game, self);
    self.flags &= ~mf::noClip;
    self.tracer = {};
}

ActionTable chaseActions() {
    return table;
}

} // namespace diorama::srb2
