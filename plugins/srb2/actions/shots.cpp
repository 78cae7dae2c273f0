// Actions that fire missiles and set off blasts.
#include "plugins/srb2/actions/act.h"
#include "plugins/srb2/runtime/combat.h"
#include "plugins/srb2/runtime/physics.h"

#include <algorithm>

namespace diorama::srb2 {
namespace {

void reload(Act a) {
    if (!a.self.has(mf::boss))
        a.self.reactiontime = 2 * ticRate * a.info().reactiontime;
}

Point muzzle(Act a) {
    return a.atHeight(a.self.units(48 + a.var2));
}

template <std::uint32_t Flags2>
void fireShot(Act a) {
    const auto* target = a.callFaceTarget();
    if (!target)
        return;
    if (auto* missile = fireMissile(a.game, a.self, a.var1, muzzle(a), target->pos))
        missile->flags2 |= Flags2;
    reload(a);
}

void bossFireShot(Act a) {
    // Each gun's distance to the left, and its height.
    constexpr std::pair<int, int> guns[] = {{43, 48}, {-43, 48}, {-56, 42}, {-58, 30}, {56, 42}, {58, 30}};
    auto& self = a.self;
    const auto* target = a.callFaceTarget();
    if (!target)
        return;
    Point from{self.pos.x, self.pos.y, self.middle()};
    if (a.var2 >= 0 && a.var2 <= 5) {
        const auto [left, height] = guns[a.var2];
        from = a.atHeight(self.units(height)) +
               along(self.angle + (left > 0 ? angle90 : angle270), self.units(magnitude(left)));
    }
    auto* missile = fireMissile(a.game, self, a.var1, from, target->pos);
    if (missile && a.tracer() && a.tracer()->has(mf::boss))
        missile->target = self.tracer;
}

void brakFireShot(Act a) {
    auto& self = a.self;
    if (const auto* target = a.callFaceTarget()) {
        const auto from = a.atHeight(self.units(144)) + along(self.angle, self.units(64)) +
                          along(self.angle + angle270, self.units(32));
        fireMissile(a.game, self, a.var1, from, target->pos);
        reload(a);
    }
}

void splitShot(Act a) {
    const auto* target = a.callFaceTarget();
    if (!target)
        return;
    const auto aside = along(a.self.angle + angle90, a.self.units(a.var1));
    for (const auto& at : {target->pos + aside, target->pos - aside})
        fireMissile(a.game, a.self, low(a.var2), a.atHeight(a.self.units(high(a.var2))), at);
}

void multiShot(Act a) {
    auto& self = a.self;
    const auto count = low(a.var1);
    a.callFaceTarget();
    const auto from = muzzle(a);
    const auto x = self.units((a.game.randomByte() - 128) / 3);
    const auto y = self.units((a.game.randomByte() - 128) / 3);
    for (std::int32_t shot = 0; count > 0 && shot <= count; ++shot) {
        const auto turn = fixedAngle(toFixed(360 * shot), self.units(std::min(count, 90)));
        fireMissile(a.game, self, unsignedHigh(a.var1), from,
                    from + Point{alongX(turn, x) - alongY(turn, y), alongY(turn, x) + alongX(turn, y)});
    }
    reload(a);
}

void shootRaised(Act a) {
    fireMissileAt(a.game, a.self, *a.callFaceTarget(), a.info().raisestate);
    a.sound(a.info().attacksound);
}

void jetgShoot(Act a) {
    const auto range = a.target() ? a.self.rangeTo(*a.target()) : 0;
    if (!a.target() || a.self.reactiontime || range > a.self.units(a.info().painchance) ||
        range < a.self.units(64))
        return;
    shootRaised(a);
    a.self.reactiontime = 2 * ticRate * a.info().reactiontime;
}

void trapShot(Act a) {
    auto& self = a.self;
    const auto from = a.atHeight(self.units(high(a.var2))) + along(self.angle, self.units(high(a.var1)));
    auto* missile = loadMissile(a.game, self, low(a.var1), from);
    if (!missile)
        return;
    const auto& info = a.game.info(*missile);
    a.game.sound(missile, info.seesound);
    missile->angle = self.angle;
    const auto speed = missile->scaled(info.speed);
    const auto level = along(self.angle, speed);
    const auto amount = a.var2 & 0x7FFF;
    if (a.var2 & 0x8000) {
        // The older form gives the distance at which it comes down to the shooter's feet.
        missile->mom = {level.x, level.y,
                        quotient(self.above(0) - missile->pos.z, quotient(toFixed(amount), speed))};
        releaseMissile(a.game, *missile);
    } else {
        const auto pitch = self.flipped() ? 0 - degreesToAngle(amount) : degreesToAngle(amount);
        missile->mom = {alongX(pitch, level.x), alongX(pitch, level.y), alongY(pitch, speed)};
    }
}

void missileSplit(Act a) {
    auto& self = a.self;
    auto* missile =
        a.target() && self.has(mf::missile) ? loadMissile(a.game, self, a.var1, a.atHeight(0)) : nullptr;
    if (!missile)
        return;
    const auto& info = a.game.info(*missile);
    const auto speed = info.speed ? missile->scaled(info.speed) : a.game.type(mt::rocket).speed;
    a.game.sound(missile, info.seesound);
    missile->target = self.target;
    aim(*missile, {800 * self.mom.x, 800 * self.mom.y, 800 * self.mom.z}, speed);
    missile->angle = angleOf(self.mom.x, self.mom.y) + angle1 * static_cast<Angle>(a.var2);
    missile->mom = along(missile->angle, speed) + Point{0, 0, missile->mom.z};
    if (missile->has(mf::missile)) {
        releaseMissile(a.game, *missile);
        missile->pos = missile->pos - Point{missile->mom.x >> 1, missile->mom.y >> 1, missile->mom.z >> 1};
    }
}

void lobShot(Act a) {
    const auto* target = a.callFaceTarget();
    auto* shot =
        target ? loadMissile(a.game, a.self, a.var1, a.atHeight(a.self.units(high(a.var2)))) : nullptr;
    if (!shot)
        return;
    const auto tics = std::max(low(a.var2), 1);
    // Unlike other shots, it falls downward whichever way up its shooter is.
    setBits(shot->flags2, mf2::objectFlip, false);
    shot->angle = a.self.angle;
    shot->mom = along(shot->angle, shot->rangeTo(*target) / tics);
    shot->mom.z = shot->scaled(fracUnit / 2 * tics / 2);
    a.game.sound(shot, a.game.info(*shot).seesound);
    reload(a);
}

Fixed localGravity(Act a) {
    return fixedMul(a.game.world.gravity, a.game.ground.traits(a.self.sector).gravity);
}

/// The slowest throw that reaches the target, or else the floor a third of the way there.
void brakLobShot(Act a) {
    auto& self = a.self;
    const auto* target = a.target();
    if (!target)
        return;
    const auto from = self.pos + Point{0, 0, self.units(low(a.var2))};
    auto goal = target->pos;
    if (!high(a.var2)) {
        goal = self.pos + along(self.angle, self.rangeTo(*target) / 3);
        goal.z = floorUnder(a.game.ground, {goal.x, goal.y, target->pos.z}, target->height);
    }
    const auto across = roughDistance(goal.x - from.x, goal.y - from.y);
    const auto up = goal.z - from.z;
    const auto direct = 256 * fixedSqrt((across >> 16) * (across >> 16) + (up >> 16) * (up >> 16));
    const auto gravity = localGravity(a);
    const auto [lesser, greater] =
        std::minmax({fixedMul(gravity, up + direct), fixedMul(gravity, up - direct)});
    if (greater < 0)
        return;
    const auto speedSquared = lesser < 0 ? greater : lesser;
    const auto pitch = shallowAngle(static_cast<std::uint32_t>(speedSquared),
                                    static_cast<std::uint32_t>(fixedMul(gravity, across)));
    a.callFaceTarget();
    if (auto* shot = spawn(a.game, from, a.var1 > 0 ? a.var1 : mt::cannonBall)) {
        a.game.sound(shot, a.game.info(*shot).seesound);
        shot->target = self.self;
        shot->angle = self.angle;
        shot->mom = along(self.angle, alongX(pitch, fixedSqrt(speedSquared)));
        shot->mom.z = alongY(pitch, fixedSqrt(speedSquared));
    }
}

void napalmScatter(Act a) {
    const auto count = high(a.var1) ? std::min(unsignedHigh(a.var1), 8192) : 8;
    const auto airtime = toFixed(high(a.var2) > 0 ? high(a.var2) : 16);
    const auto speed = fixedDiv(toFixed(std::min(low(a.var2), 32767)), airtime);
    for (std::int32_t index = 0; index < count; ++index)
        if (auto* drop = spawn(a.game, a.self.pos, low(a.var1))) {
            drop->target = a.self.target;
            drop->angle = fineAngle(index * 8192 / count);
            drop->mom = along(drop->angle, speed);
            drop->mom.z = fixedMul(localGravity(a), airtime - fracUnit) >> 1;
        }
}

void dropMine(Act a) {
    auto& self = a.self;
    const auto* other = a.linked(high(a.var2));
    if (low(a.var2) && (!other || self.rangeTo(*other) >> 16 > self.scaled(low(a.var2))))
        return;
    const auto type = a.info().raisestate;
    if (auto* mine = spawn(
            a.game, {self.pos.x, self.pos.y, self.above(self.units(a.var1 - 12), a.game.type(type).height)},
            type)) {
        mine->eflags |= self.eflags & mfe::verticalFlip;
        mine->mom.z = self.mom.z;
    }
    a.sound(a.info().attacksound);
}

template <std::uint32_t Flags2>
void turretFire(Act a) {
    const auto& player = a.game.player();
    if (!player.isAlive())
        return;
    // The game picks a player at random until one is in range, up to 33 times.
    const bool isInRange = a.self.rangeTo(player) < a.self.units(a.var2 ? a.var2 : 2048);
    for (int pick = 0; pick < (isInRange ? 1 : 33); ++pick)
        a.game.randomFixed();
    a.self.target = player.self;
    if (isInRange) {
        a.self.flags2 |= mf2::firing | Flags2;
        a.self.extravalue1 = a.var1 ? a.var1 : mt::turretLaser;
    }
}

void turretStop(Act a) {
    a.self.flags2 &= ~(mf2::firing | mf2::superFire);
    if (a.target() && !a.var1)
        a.sound(a.info().activesound);
}

/// Keeps a sight in front of its tracer, for as long as its target can see that.
void vileFire(Act a) {
    auto& self = a.self;
    const auto* caster = a.target();
    const auto* victim = a.tracer();
    if (!caster || !victim || !canSee(a.game, *caster, *victim))
        return;
    setScale(self, victim->scale);
    self.setFlipped(victim->flipped());
    a.game.place(self, Point{victim->pos.x, victim->pos.y, victim->above(0, self.height)} +
                           along(victim->angle, self.units(24)));
    a.sound(std::max(a.var1, 0));
    const auto count = high(a.var2) ? unsignedHigh(a.var2) : 8;
    const auto centreOf = [](const Mobj& object) {
        return object.pos + Point{0, 0, object.scaled(object.height / 2)};
    };
    const auto line = centreOf(*caster) - centreOf(self);
    for (std::int32_t dot = 1; low(a.var2) && dot <= count; ++dot)
        spawn(a.game,
              centreOf(self) + Point{line.x / count * dot, line.y / count * dot, line.z / count * dot},
              low(a.var2));
}

void vileTarget(Act a) {
    const auto* target = a.callFaceTarget();
    const auto* victim = a.var2 ? &a.game.player() : target;
    if (!target || (a.var2 && !victim->isAlive()))
        return;
    const auto type = a.var1 > 0 ? a.var1 : mt::cybrakdemonTargetReticule;
    if (auto* sight =
            spawn(a.game, {victim->pos.x, victim->pos.y, victim->above(0, a.game.type(type).height)}, type)) {
        sight->setFlipped(victim->flipped());
        setScale(*sight, victim->scale);
        if (victim == target)
            a.self.tracer = sight->self;
        sight->target = a.self.self;
        sight->tracer = victim->self;
        // The game leaves this action's variables in place for that one.
        vileFire({a.game, *sight, a.var1, a.var2});
    }
}

void vileAttack(Act a) {
    auto& self = a.self;
    auto* target = a.callFaceTarget();
    auto* victim = high(a.var2) ? &a.game.player() : target;
    if (!target || !canSee(a.game, self, *victim))
        return;
    a.sound(a.var1 > 0 ? a.var1 : sfx::brakrx);
    damage(a.game, *victim, &self, &self);
    victim->mom.z += self.units(10) * victim->up();
    spawn(a.game, victim->pos, low(a.var2));
    if (auto* sight = victim == target ? a.tracer() : nullptr) {
        teleport(a.game, *sight,
                 Point{victim->pos.x, victim->pos.y, sight->pos.z} - along(self.angle, sight->units(24)));
        blast(a.game, *sight, &self, 70 * fracUnit);
    }
}

void ringExplode(Act a) {
    auto& self = a.self;
    const auto reach = self.scaled(a.info().painchance);
    const auto radius = fixedDiv(reach, 5 * fracUnit / 4);
    for (Angle index = 0; index < 256; ++index) {
        const auto offset = circlePoint(index % 16 * (angle45 / 2), radius, index / 16 * (angle45 / 2), 0);
        const auto centre = self.pos + Point{0, 0, self.height};
        auto* sparkle = spawn(a.game, centre + offset, mt::nightSparkle);
        if (!sparkle)
            continue;
        sparkle->pos.z -= sparkle->height >> 1;
        homeIn(*sparkle, Mobj{.pos = centre}, 5 * fracUnit);
        teleport(a.game, *sparkle, centre);
        sparkle->fuse = std::max((radius >> 18) + 1, 2);
        sparkle->tics = std::max(sparkle->fuse - 7, 1);
        sparkle->flags = (sparkle->flags | mf::noClipThing) & ~mf::special;
    }
    a.sound(sfx::prloop);
    a.game.forEachThinker([&](Mobj& other) {
        if (&other == &self || !other.has(mf::shootable) || self.distanceTo(other) > reach)
            return;
        self.flags2 |= mf2::debris;
        damage(a.game, other, &self, a.target());
    });
}

constexpr NamedAction table[] = {
    {"A_FireShot", fireShot<0>},
    {"A_SuperFireShot", fireShot<mf2::superFire>},
    {"A_BossFireShot", bossFireShot},
    {"A_BrakFireShot", brakFireShot},
    {"A_SplitShot", splitShot},
    {"A_MultiShot", multiShot},
    {"A_MultiShotDist",
     [](Act a) {
         if (a.self.rangeTo(a.game.player()) < 1600 * fracUnit)
             if (!a.runsInLua("A_MultiShot"))
                 multiShot(a);
     }},
    {"A_ShootBullet",
     [](Act a) {
         if (a.target() && a.self.distanceTo(*a.target()) <= a.self.units(a.info().painchance))
             shootRaised(a);
     }},
    {"A_JetgShoot", jetgShoot},
    {"A_TrapShot", trapShot},
    {"A_MissileSplit", missileSplit},
    {"A_LobShot", lobShot},
    {"A_BrakLobShot", brakLobShot},
    {"A_NapalmScatter", napalmScatter},
    {"A_DropMine", dropMine},
    {"A_TurretFire", turretFire<0>},
    {"A_SuperTurretFire", turretFire<mf2::superFire>},
    {"A_TurretStop", turretStop},
    {"A_VileTarget", vileTarget},
    {"A_VileFire", vileFire},
    {"A_VileAttack", vileAttack},
    {"A_Explode",
     [](Act a) { blast(a.game, a.self, a.target(), a.info().damage, static_cast<std::uint8_t>(a.var1)); }},
    {"A_RingExplode", ringExplode},
};

} // namespace

ActionTable shotActions() {
    return table;
}

} // namespace diorama::srb2
