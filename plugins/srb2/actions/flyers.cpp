// The stock enemies that fly, hover or swim.
#include "plugins/srb2/actions/act.h"
#include "plugins/srb2/player/player.h"
#include "plugins/srb2/runtime/combat.h"
#include "plugins/srb2/runtime/physics.h"

#include <algorithm>

namespace diorama::srb2 {
namespace {

void goIdle(Act a) {
    a.self.mom = {};
    a.enter(a.info().spawnstate);
}

/// Whether it would be over water at this height, or not far into it.
bool isOverWater(const Mobj& self, Fixed z) {
    return z >= self.waterbottom && self.watertop > self.floorz && z > self.watertop - self.units(256);
}

/// The floor, or water that it is to keep out of.
Fixed surfaceBelow(const Mobj& self) {
    return isOverWater(self, self.pos.z) ? self.watertop : self.floorz;
}

bool isFlyingLow(const Mobj& self) {
    const auto cruise = surfaceBelow(self) + self.units(32);
    return self.pos.z < cruise && cruise + self.height <= self.ceilingz;
}

/// These fliers know nothing of slopes.
Heights heightsAhead(Act a) {
    const auto& ground = a.game.ground;
    const auto& room =
        ground.relief().room(ground.sectorAt(a.self.pos.x + a.self.mom.x, a.self.pos.y + a.self.mom.y));
    return {room.floor.height, room.ceiling.height};
}

void buzzFly(Act a) {
    auto& self = a.self;
    if (self.has2(mf2::ambush))
        return;
    coolDown(a);
    if (!a.prey()) {
        if (!targetPlayer(a))
            goIdle(a);
        return;
    }
    const auto& prey = *a.faceTarget();
    if (!prey.isAlive() || (!self.threshold && !canSee(a.game, self, prey)))
        return goIdle(a);
    if (self.distanceTo(prey) > self.units(3072))
        return;
    homeIn(self, prey, self.scaled(a.info().speed));
    if (const auto next = self.pos.z + self.mom.z; isOverWater(self, next) && next <= self.watertop) {
        self.mom.z = 0;
        self.pos.z = self.watertop;
    }
    if (a.var1 && !self.threshold) {
        a.sound(a.var1);
        self.threshold = a.var2;
    }
}

void jetChase(Act a) {
    auto& self = a.self;
    if (self.has2(mf2::ambush))
        return;
    coolDown(a);
    if (a.game.chance(fracUnit / 32))
        self.mom = {self.mom.x / 2, self.mom.y / 2, self.mom.z / 2};
    if (isFlyingLow(self))
        self.mom.z = -self.mom.z / 2;
    if (!a.prey()) {
        if (!targetPlayer(a))
            goIdle(a);
        return;
    }
    const auto& prey = *a.faceTarget();
    if (self.distanceTo(prey) > self.units(3072) && targetPlayer(a, Sweep::AllAround, self.units(3072)))
        return;
    self.thrust(self.angle, self.scaled(a.info().speed / 4));
    self.mom.z += self.scaled(fracUnit / 2) * (self.pos.z < prey.top() + self.units(32) ? 1 : -1);
}

void bomb(Act a) {
    auto& self = a.self;
    if (!a.runsInLua("A_JetChase"))
        jetChase(a);
    const auto* target = a.target();
    if (!target || !a.info().raisestate || self.reactiontime || self.pos.z <= self.floorz + self.units(32))
        return;
    const auto clear = self.flipped() ? target->pos.z - self.top() : self.pos.z - target->top();
    if (self.rangeTo(*target) >= 2 * (self.radius + target->radius) || clear < self.units(40) ||
        target->pos.z < self.floorz)
        return;
    if (auto* mine = spawn(a.game, self.pos - Point{0, 0, self.units(32)}, a.info().raisestate)) {
        mine->target = self.self;
        setScale(*mine, self.scale);
        self.reactiontime = ticRate;
    }
    a.sound(a.info().attacksound);
}

void gun(Act a) {
    if (a.game.chance(fracUnit / 8) && !a.self.reactiontime)
        a.enter(a.info().missilestate);
    else if (!a.runsInLua("A_JetChase"))
        jetChase(a);
}

template <Action Attack>
void jettySyn(Act a) {
    auto& self = a.self;
    if (a.target())
        Attack(a);
    else if (isFlyingLow(self))
        self.pos.z = surfaceBelow(self) + self.units(32);
    if (!a.prey())
        return a.enterIf(!targetPlayer(a), a.info().spawnstate);
    const auto ahead = heightsAhead(a);
    self.mom.z += self.units(5) * (ahead.ceiling < self.top() ? -1 : ahead.floor > self.pos.z);
}

void detonChase(Act a) {
    constexpr std::int32_t rushing = -42;
    auto& self = a.self;
    const auto* victim = a.tracer();
    self.threshold = victim && victim->isAlive();
    if (!victim || !victim->has(mf::shootable)) {
        if (const auto* player = spotPlayer(a.game, self, Sweep::AllAround))
            self.tracer = player->self;
        else
            goIdle(a);
        return;
    }
    const auto offset = victim->pos - self.pos;
    const auto pitch = angleOf(self.rangeTo(*victim), offset.z);
    self.angle = self.angleTo(*victim);
    self.movedir = static_cast<std::int32_t>(pitch);
    if (self.rangeTo(*victim) < self.radius + victim->radius && self.isLevelWith(*victim))
        return explodeMissile(a.game, self);
    if (self.distanceTo(*victim) > self.units(a.info().painchance)) {
        self.tracer = {};
    } else if (self.reactiontime == 0 || self.reactiontime > 1) {
        self.reactiontime = self.reactiontime ? self.reactiontime - 1 : a.info().reactiontime;
    } else if (self.reactiontime == 1 || self.reactiontime == rushing) {
        a.sound(self.reactiontime == 1 ? a.info().seesound : 0);
        self.reactiontime = rushing;
        const auto* pacer = a.target() ? a.target() : victim;
        const auto speed =
            fixedMul(pacer->isPlayer ? playerTopSpeed : a.game.info(*pacer).speed, 3 * fracUnit / 4);
        self.mom = along(self.angle, alongX(pitch, speed)) + Point{0, 0, alongY(pitch, speed)};
        if (a.game.world.leveltime % std::max(roughDistance(offset.y, offset.z, offset.x) >> 22, 1) == 0)
            a.sound(sfx::deton);
    }
}

void fishJump(Act a) {
    auto& self = a.self;
    const auto& info = a.info();
    if (a.var2 && self.rangeTo(a.game.player()) < info.speed)
        spawnFrom(a.game, self, randomOffset(a, 0), a.var2);
    if (self.pos.z <= std::max(self.floorz, self.watertop - self.units(64))) {
        const auto given = a.game.argument(self, 0);
        const bool usesAngle = a.game.build.reading.map->format == MapFormat::Binary && self.angle;
        self.mom.z = self.scaled(a.var1      ? a.var1
                                 : usesAngle ? angleToFixed(self.angle) / 4
                                             : (given ? given : 44) * (fracUnit / 4));
        showState(a.game, self, info.seestate);
    }
    if (self.mom.z < 0 && (self.state < info.meleestate || self.state > info.xdeathstate))
        showState(a.game, self, info.meleestate);
}

void jetJawRoam(Act a) {
    auto& self = a.self;
    if (self.reactiontime-- != 0) {
        self.launch(self.angle, self.scaled(toFixed(a.info().speed) / 4));
    } else {
        self.reactiontime = a.info().reactiontime;
        self.angle += angle180;
    }
    a.enterIf(targetPlayer(a, Sweep::Ahead, 16 * self.radius), a.info().seestate);
}

void jetJawChomp(Act a) {
    turnToMoveDirection(a.self);
    if (const auto* prey = a.prey(); prey && prey->isAlive() && canSee(a.game, a.self, *prey))
        walk(a, a.info().speed);
    else
        showState(a.game, a.self, a.info().spawnstate);
}

/// It keeps level with its target, and fires every two seconds, at most 45 degrees aside.
void snailerThink(Act a) {
    auto& self = a.self;
    if (!a.prey() && !targetPlayer(a))
        return;
    const auto& target = *a.target();
    if (target.top() > self.pos.z - self.units(32) && target.pos.z < self.top() + self.units(32) &&
        a.game.world.leveltime % (2 * ticRate) == 0) {
        const auto bearing = self.angleTo(target) - self.angle;
        const auto aside = bearing <= angle90 ? angle45 : bearing >= angle270 ? 0 - angle45 : 0;
        const auto at = angleBetween(bearing, 0) <= angle45
                            ? target.pos
                            : Point{self.pos.x, self.pos.y, target.pos.z} +
                                  along(self.angle + aside, self.rangeTo(target));
        fireMissile(a.game, self, mt::rocket, {self.pos.x, self.pos.y, self.middle()}, at);
    }
    const auto gap = self.flipped() ? target.top() - self.top() : target.pos.z - self.pos.z;
    self.mom.z = (self.mom.z + self.scaled(a.info().speed) * ((gap > 0) - (gap < 0))) / 2;
}

/// It moves, and its balls turn, only while the player does.
void pointyThink(Act a) {
    auto& self = a.self;
    const auto& player = a.game.player();
    self.mom = {};
    if (!player.isAlive() || !canSee(a.game, self, player))
        return;
    self.target = player.self;
    a.callFaceTarget();
    if (player.isMovingLevel()) {
        const auto next = player.pos + player.mom - self.pos;
        self.launch(self.angle, self.scaled(a.info().speed *
                                            (self.rangeTo(player) < roughDistance(next.x, next.y) ? -1 : 1)));
        self.lastlook = (self.lastlook + a.info().damage) % 2048;
    }
    const auto radius = self.scaled(a.info().radius * a.info().reactiontime);
    auto step = self.lastlook;
    for (auto* ball = step < 0 ? nullptr : a.tracer(); ball; ball = a.game.find(ball->tracer), step += 2048) {
        a.game.spend(20);
        a.game.place(*ball,
                     self.pos + Point{0, 0, self.height >> 1} +
                         circlePoint(fineAngle(step), radius, fixedAngle(step), self.angle + angle180));
    }
}

void commanderRoam(Act a, const Mobj& target, bool hovers) {
    auto& self = a.self;
    const auto range = self.rangeTo(target);
    if (self.threshold && range > self.units(256))
        self.stopLevel();
    if (self.reactiontime == 0) {
        if (hovers && !self.has2(mf2::fret) && range < self.units(512)) {
            self.launch(self.angle, self.units(40));
            self.threshold = 1;
            a.sound(a.info().attacksound);
        }
        self.reactiontime = 3 * ticRate + (a.game.randomByte() >> 2);
    } else if (self.reactiontime <= 2 * ticRate && range > target.radius - self.scale) {
        self.threshold = 0;
        self.angle += static_cast<Angle>(a.game.randomByte()) << 10;
        self.angle -= static_cast<Angle>(a.game.randomByte()) << 10;
        if (!hovers)
            return;
        self.thrust(self.angle, self.units(2));
        if (const auto speed = roughDistance(self.mom.x, self.mom.y); speed > self.units(20))
            self.launch(angleOf(self.mom.x, self.mom.y), (speed + self.units(20)) >> 1);
    }
}

void commanderPogo(Act a, const Mobj& target) {
    auto& self = a.self;
    a.sound(a.info().activesound);
    a.faceTarget();
    self.mom.z = self.scaled(a.var2);
    if (self.rangeTo(target) < self.units(256))
        return self.launch(self.angle, self.scaled(a.var2 / 8));
    const auto wobble = static_cast<Angle>(a.game.randomByte());
    self.angle += a.game.coinToss() ? 0 - wobble : wobble;
    self.launch(self.angle, fixedDiv(self.mom.z, 3 * fracUnit / 2));
}

/// It hovers until it has been hit, and then bounces.
void crawlaCommanderThink(Act a) {
    auto& self = a.self;
    const bool hovers = self.health > 1 || self.fuse;
    if (!self.fuse && self.has2(mf2::fret)) {
        a.sound(a.info().painsound);
        self.fuse = ticRate / 2;
        self.mom.z = 0;
        self.launch(self.angle + angle180, self.units(5));
    }
    self.reactiontime -= self.reactiontime > 0;
    if (self.fuse < 2) {
        self.fuse = 0;
        self.flags2 &= ~mf2::fret;
    }
    if (const auto height = self.pos.z - surfaceBelow(self); hovers)
        self.mom.z += self.scaled(height < self.units(16)   ? fracUnit
                                  : height < self.units(32) ? fracUnit / 2
                                                            : 16);
    const auto* target = a.target();
    if (!target)
        return a.enterIf(!targetPlayer(a) && self.state != a.info().spawnstate, a.info().spawnstate);
    const bool isWary = target->isPlayer && (!hovers || self.reactiontime <= 2 * ticRate);
    if (isWary && isAttacking(a.game) && self.rangeTo(*target) < self.units(hovers ? 128 : 64))
        return self.launch(self.angle + angle180, self.units(20));
    if (a.var1 && self.health < 2 && a.game.chance(fracUnit / 128))
        fireMissileAt(a.game, self, *target, a.var1);
    a.faceTarget();
    commanderRoam(a, *target, hovers);
    if (self.health == 1)
        self.thrust(self.angle, 1);
    if (!hovers && self.pos.z <= self.floorz)
        commanderPogo(a, *target);
    if (const auto step = heightsAhead(a).floor - self.pos.z; step > 0 && step < self.units(128))
        self.mom.z += step / 4;
}

constexpr NamedAction table[] = {
    {"A_BuzzFly", buzzFly},
    {"A_JetChase", jetChase},
    {"A_JetbThink", jettySyn<bomb>},
    {"A_JetgThink", jettySyn<gun>},
    {"A_DetonChase", detonChase},
    {"A_FishJump", fishJump},
    {"A_JetJawRoam", jetJawRoam},
    {"A_JetJawChomp", jetJawChomp},
    {"A_SnailerThink", snailerThink},
    {"A_PointyThink", pointyThink},
    {"A_CrawlaCommanderThink", crawlaCommanderThink},
};

} // namespace

ActionTable flyerActions() {
    return table;
}

} // namespace diorama::srb2
