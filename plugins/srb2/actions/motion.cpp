// Actions that turn, push, or keep an object with another.
#include "plugins/srb2/actions/act.h"
#include "plugins/srb2/runtime/combat.h"
#include "plugins/srb2/runtime/physics.h"
#include "plugins/srb2/runtime/water.h"

#include <algorithm>

namespace diorama::srb2 {
namespace {

Angle randomTurn(Act a) {
    return fixedAngle(a.game.randomRange(toFixed(a.var1), toFixed(a.var2)));
}

void zThrust(Act a) {
    auto& self = a.self;
    if (low(a.var2))
        self.stopLevel();
    self.pos.z += self.up();
    self.mom.z = (high(a.var2) ? 0 : self.mom.z) + self.rise(toFixed(a.var1));
}

void drive(Mobj& object, Angle direction, Fixed speed, bool replaces) {
    replaces ? object.launch(direction, speed) : object.thrust(direction, speed);
}

void bunnyHop(Act a) {
    if (!a.self.isOnGround())
        return;
    a.self.mom.z = a.self.rise(toFixed(a.var1));
    a.self.launch(a.self.angle, a.self.units(a.var2));
}

void instaLoop(Act a) {
    const auto force = toFixed(std::max(a.var2, 1));
    const auto pitch = fixedAngle(toFixed(360 * low(a.var1)), toFixed(high(a.var1)));
    a.self.launch(a.self.angle, alongX(pitch, a.self.scaled(force)));
    a.self.mom.z = a.self.rise(alongY(pitch, force));
}

void homingChase(Act a) {
    if (const auto* goal = a.linked(a.var2 == 1); goal && goal->health)
        homeIn(a.self, *goal, a.self.scaled(a.var1));
}

void focusTarget(Act a) {
    auto& self = a.self;
    const auto* target = a.target();
    if (!target)
        return;
    const auto speed = self.scaled(a.info().speed);
    const auto range =
        a.var2 ? tableDistance(target->pos.x - self.pos.x, target->pos.y - self.pos.y) : speed + 1;
    const auto fromUp = a.var2 & 2 ? angleOf(target->middle() - self.pos.z, range) : angle90;
    const auto level = along(a.var2 & 1 ? self.angleTo(*target) : self.angle, speed);
    const Point pull{alongY(fromUp, level.x), alongY(fromUp, level.y), alongX(fromUp, speed)};
    if (a.var1 == 0) {
        self.mom = self.mom - Point{self.mom.x >> 4, self.mom.y >> 4, self.mom.z >> 4} + pull;
    } else if (a.var1 == 1 && range > speed) {
        self.mom = pull;
    } else if (a.var1 == 1) {
        self.mom = {};
        self.pos.z = target->middle();
        tryMove(a.game, self, target->pos.x, target->pos.y);
    }
}

/// Flies like a skull, arriving at the target's middle.
void charge(Mobj& self, const Mobj& target, Angle direction, Fixed speed) {
    aim(self, target.pos + Point{0, 0, target.height >> 1} - self.pos, speed);
    self.angle = direction;
    self.mom = along(direction, speed) + Point{0, 0, self.mom.z};
    self.flags2 |= mf2::skullFly;
}

/// A direction to one side with room to fly. The game tests each as a place in the map, not as an offset.
Angle openFlank(Act a, Angle facing, Fixed reach) {
    const auto first = a.game.coinToss() ? 9 : 27;
    const auto sign = a.game.coinToss() ? 1 : -1;
    auto direction = facing;
    for (int spread = 0; spread < 9; ++spread)
        for (const auto tens : {first + sign * spread, first - sign * spread, 36 - first + sign * spread,
                                36 - first - sign * spread}) {
            direction = facing + static_cast<Angle>(first + tens) * angle10;
            auto* scout = spawnFrom(a.game, a.self, {}, mt::ray);
            if (!scout)
                continue;
            setFlags(a.game, *scout, mf::noGravity | mf::noThink | mf::noClipThing | mf::noBlockmap);
            scout->radius = a.self.radius;
            scout->height = a.self.height;
            const bool isOpen =
                canReach(a.game, *scout, alongX(direction, reach), alongY(direction, reach), Ledges::Allow);
            remove(a.game, *scout);
            if (isOpen)
                return direction;
        }
    return direction;
}

void skullAttack(Act a) {
    const auto* target = a.callFaceTarget();
    if (!target)
        return;
    a.sound(a.info().activesound);
    auto direction = a.self.angle;
    if (a.var1 == 1)
        direction += angle180;
    else if (a.var1 == 2)
        direction += a.game.coinToss() ? angle90 : angle270;
    else if (a.var1 == 3)
        direction = openFlank(a, direction, a.self.rangeTo(*target) + 2 * a.self.radius);
    charge(a.self, *target, direction, a.self.units(20));
    a.self.mom.z *= a.var2 == 1 ? 0 : a.var1 == 1 ? -1 : 1;
}

void bossZoom(Act a) {
    if (const auto* target = a.callFaceTarget()) {
        a.sound(a.info().attacksound);
        charge(a.self, *target, a.self.angle, a.self.units(5 * a.info().speed));
    }
}

void skid(Act a) {
    auto& self = a.self;
    const auto start = self.pos;
    if (hypotenuse(self.mom.x, self.mom.y) < (a.var2 ? a.var2 : fracUnit / 2) ||
        !tryStep(a.game, self, self.mom, Ledges::Refuse)) {
        self.stopLevel();
        return a.enter(a.var1);
    }
    self.mom = {2 * self.mom.x / 3, 2 * self.mom.y / 3, self.mom.z};
    teleport(a.game, self, start);
    if (auto* dust = a.game.world.leveltime % 3 == 0 ? spawnFrom(a.game, self, {}, mt::spinDust) : nullptr) {
        dust->tics = 10;
        resize(*dust, 2 * self.scale / 3);
        dust->destscale = self.scale;
        dust->mom.z = dust->rise(fracUnit);
    }
}

void recoil(Act a) {
    auto& self = a.self;
    self.flags &= ~mf::ghostly;
    if (!a.with(0, 0).runsInLua("A_Pain")) {
        self.flags2 &= ~(mf2::firing | mf2::superFire);
        a.sound(a.info().painsound);
    }
    self.pos.z += self.up();
    if (const auto* target = a.target())
        self.angle =
            angleOf(target->pos.x + target->mom.x - self.pos.x, target->pos.y + target->mom.y - self.pos.y);
    if (a.var1 && !a.info().spawnhealth)
        return;
    const auto byHealth =
        a.var1 ? a.var1 + quotient(fracUnit - a.var1, a.info().spawnhealth) * self.health : fracUnit;
    const auto eased = [&](Fixed speed) {
        return fixedMul(fixedMul(speed, byHealth), a.var2 ? a.var2 : fracUnit);
    };
    self.mom.z = self.rise(eased(isUnderwater(self) ? fixedDiv(10511, 2600) : fixedDiv(69, 10)));
    self.launch(self.angle, -eased(self.units(4)));
}

void changeHeight(Act a) {
    auto& self = a.self;
    const auto height = a.var1 + (a.var2 & 1 ? 0 : self.height);
    if (self.flipped() || self.has2(mf2::objectFlip))
        self.pos.z -= height - self.height;
    self.height = height;
    a.game.relist(self);
}

void capeChase(Act a) {
    auto& self = a.self;
    const auto* leader = a.linked(low(a.var1));
    if (!leader || !leader->isAlive())
        return a.vanish();
    auto position = leader->pos + along(leader->angle, self.units(high(a.var2))) +
                    along(leader->angle - angle90, self.units(low(a.var2)));
    position.z = leader->above(self.units(high(a.var1)), self.height);
    self.setFlipped(leader->flipped());
    self.angle = leader->angle;
    a.game.place(self, position);
}

void overlayThink(Act a) {
    auto& self = a.self;
    const auto* owner = a.target();
    if (!owner)
        return;
    const auto rise = toFixed(high(a.var2) ? -low(a.var2) : low(a.var2));
    a.game.place(self, {owner->pos.x, owner->pos.y,
                        self.flipped() ? owner->top() - a.info().height - rise : owner->pos.z + rise});
    self.angle = owner->angle + static_cast<Angle>(self.movedir);
    self.eflags = owner->eflags;
    self.mom = owner->mom;
}

void rotateSpikeBall(Act a) {
    const auto* centre = a.linked(a.var1);
    const auto speed = a.info().speed;
    if (!centre)
        return a.vanish();
    if (speed == 0)
        return;
    a.self.angle += fixedAngle(speed);
    a.game.place(a.self, centre->pos + along(a.self.angle, a.self.scaled(12 * speed)) +
                             Point{0, 0, centre->height / 2});
}

void custom3DRotate(Act a) {
    auto& self = a.self;
    const auto* centre = a.target();
    if (!centre || centre->health == 0)
        return a.vanish();
    if (a.var2 == 0)
        return;
    const auto radius = self.units(low(a.var1));
    self.angle += fixedAngle(toFixed(high(a.var2)) / 10);
    self.movedir += static_cast<std::int32_t>(fixedAngle(toFixed(a.var2) / 10));
    const auto fromUp = low(a.var2) ? static_cast<Angle>(self.movedir) : angle90;
    const auto level = along(self.angle, sine(fromUp));
    a.game.place(self, centre->pos + Point{fixedMul(level.x, radius), fixedMul(level.y, radius),
                                           alongX(fromUp, radius) + centre->height / 2 - self.height / 2 +
                                               self.units(high(a.var1))});
}

/// It only follows a player who is super, and the stand-in never is.
void sparkFollow(Act a) {
    auto& self = a.self;
    const auto* leader = a.target();
    if (!leader || !leader->isAlive() || leader->isPlayer)
        return a.vanish();
    self.angle += degreesToAngle(a.info().damage);
    auto position = leader->pos + along(self.angle, self.scaled(a.info().speed));
    position.z = leader->above(leader->height / 3) - (leader->flipped() ? 0 : self.height);
    a.game.place(self, position);
}

void orbitNights(Act a) {
    constexpr std::int32_t isHelper = 1 << 16, hasRadii = 1 << 17, keepsScale = 1 << 18;
    auto& self = a.self;
    const auto* centre = a.target();
    if (!centre || (centre->isPlayer && a.var2 & isHelper))
        return a.vanish();
    const auto radii = self.has(mf::grenadeBounce) ? Point{self.threshold & 1023, self.threshold >> 10 & 1023,
                                                           self.threshold >> 20 & 1023}
                       : a.var2 & hasRadii ? Point{a.var2 >> 10 & 63, a.var2 >> 20 & 63, a.var2 >> 26 & 63}
                                           : Point{32, 32, 20};
    if (!(a.var2 & keepsScale))
        setScale(self, centre->scale);
    const auto phase = static_cast<Angle>(self.extravalue1 += a.var1);
    const auto bob = alongX(phase + static_cast<Angle>(a.var2 & 1023) * angle1, self.units(radii.z));
    self.angle = phase + angle90;
    a.game.place(self, centre->pos + Point{alongX(phase, self.units(radii.x)),
                                           alongY(phase, self.units(radii.y)), bob + self.units(16)});
}

void debrisRandom(Act a) {
    a.self.frame |= static_cast<std::uint32_t>(a.game.randomRange(0, a.var1));
    a.self.angle = randomTurn(a.with(0, 359));
    a.self.thrust(a.self.angle, 2 * fracUnit);
}

constexpr NamedAction table[] = {
    {"A_FaceTarget", [](Act a) { a.faceTarget(); }},
    {"A_FaceTracer",
     [](Act a) {
         if (const auto* tracer = a.tracer())
             a.self.angle = a.self.angleTo(*tracer);
     }},
    {"A_ChangeAngleRelative", [](Act a) { a.self.angle += randomTurn(a); }},
    {"A_ChangeAngleAbsolute", [](Act a) { a.self.angle = randomTurn(a); }},
    {"A_RollAngle",
     [](Act a) { a.self.spriteroll = (a.var2 ? 0 : a.self.spriteroll) + degreesToAngle(a.var1); }},
    {"A_ChangeRollAngleRelative", [](Act a) { a.self.spriteroll += randomTurn(a); }},
    {"A_ChangeRollAngleAbsolute", [](Act a) { a.self.spriteroll = randomTurn(a); }},
    {"A_Thrust", [](Act a) { drive(a.self, a.self.angle, a.self.units(a.var1), a.var2); }},
    {"A_ZThrust", zThrust},
    {"A_MoveRelative",
     [](Act a) { a.self.thrust(a.self.angle + degreesToAngle(a.var1), a.self.units(a.var2)); }},
    {"A_MoveAbsolute", [](Act a) { a.self.launch(degreesToAngle(a.var1), a.self.units(a.var2)); }},
    {"A_ForceStop", [](Act a) { a.self.mom = {0, 0, a.var1 ? a.self.mom.z : 0}; }},
    {"A_ScoreRise", [](Act a) { a.self.mom.z = a.self.rise(a.info().speed); }},
    {"A_BunnyHop", bunnyHop},
    {"A_InstaLoop", instaLoop},
    {"A_KnockBack",
     [](Act a) {
         if (auto* other = a.linked(a.var1))
             other->mom = {-other->mom.x, -other->mom.y, other->mom.z};
     }},
    {"A_PushAway",
     [](Act a) {
         if (auto* other = a.linked(high(a.var2)))
             drive(*other, a.self.angleTo(*other), a.self.units(a.var1), low(a.var2));
     }},
    {"A_HomingChase", homingChase},
    {"A_FocusTarget", focusTarget},
    {"A_SkullAttack", skullAttack},
    {"A_BossZoom", bossZoom},
    {"A_DoNPCSkid", skid},
    {"A_DoNPCPain", recoil},
    {"A_DebrisRandom", debrisRandom},
    {"A_ChangeHeight", changeHeight},
    {"A_CapeChase", capeChase},
    {"A_OverlayThink", overlayThink},
    {"A_RotateSpikeBall", rotateSpikeBall},
    {"A_Custom3DRotate", custom3DRotate},
    {"A_SparkFollow", sparkFollow},
    {"A_OrbitNights", orbitNights},
};

} // namespace

void homeIn(Mobj& self, const Mobj& goal, Fixed speed) {
    const auto offset = goal.pos - self.pos;
    const auto distance = std::max(roughDistance(offset), 1);
    const auto share = [&](Fixed part) { return fixedMul(fixedDiv(part, distance), speed); };
    self.angle = self.angleTo(goal);
    self.mom = {share(offset.x), share(offset.y), share(offset.z)};
}

ActionTable motionActions() {
    return table;
}

} // namespace diorama::srb2
