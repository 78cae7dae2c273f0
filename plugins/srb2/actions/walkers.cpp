// The stock enemies that keep to the ground, and their claws, shields, balls and arrows.
#include "plugins/srb2/actions/act.h"
#include "plugins/srb2/runtime/combat.h"
#include "plugins/srb2/runtime/physics.h"

#include <algorithm>

namespace diorama::srb2 {
namespace {

bool stepAhead(Act a, Angle direction, Fixed length) {
    return tryStep(a.game, a.self, along(direction, length), Ledges::Refuse);
}

void kickUpDust(Act a, std::int32_t type, Angle facing) {
    if (auto* dust = a.self.isOnGround()
                         ? spawnFrom(a.game, a.self, Point{} - along(facing, 16 * fracUnit), type)
                         : nullptr)
        dust->mom.z = dust->rise(toFixed(a.game.randomRange(1, 4)));
}

void sharpChase(Act a) {
    auto& self = a.self;
    if (self.reactiontime == 0) {
        self.threshold = a.info().painchance;
        a.enter(a.info().missilestate);
        return a.sound(a.info().attacksound);
    }
    --self.reactiontime;
    turnToMoveDirection(self);
    if (a.prey())
        walk(a, a.info().speed);
    else
        a.enterIf(!targetPlayer(a), a.info().spawnstate);
}

void sharpSpin(Act a) {
    auto& self = a.self;
    const auto facing = self.angle;
    if (self.threshold && a.faceTarget()) {
        self.thrust(self.angle, a.info().speed * self.scale);
        if (a.var2)
            self.angle = facing + static_cast<Angle>(a.var2);
        --self.threshold;
        a.sound(a.game.world.leveltime & 1 ? a.info().painsound : 0);
    } else {
        self.reactiontime = a.info().reactiontime;
        a.enter(a.info().meleestate);
    }
    kickUpDust(a, a.var1, facing);
}

void sharpDecel(Act a) {
    auto& mom = a.self.mom;
    if (mom.x > 2 || mom.y > 2)
        mom = {mom.x >> 1, mom.y >> 1, mom.z};
    else
        a.enter(a.info().xdeathstate);
}

Angle sideways(const Mobj& crab) {
    return crab.angle + (crab.has2(mf2::ambush) ? angle90 : angle270);
}

/// A part of the turn to `goal`, which counts as at most 22.5 degrees.
Angle easedTurn(Angle from, Angle goal, std::int32_t parts) {
    constexpr auto most = static_cast<std::int32_t>(angle45 / 2);
    return static_cast<Angle>(std::clamp(static_cast<std::int32_t>(goal - from), -most, most) / parts);
}

void crushstaceanWalk(Act a) {
    auto& self = a.self;
    --self.reactiontime;
    if (stepAhead(a, sideways(self), (a.var1 ? a.var1 : a.info().speed) * self.scale) &&
        self.reactiontime-- > 0)
        return;
    self.flags2 ^= mf2::ambush;
    self.target = {};
    a.enter(a.var2 ? a.var2 : a.info().spawnstate);
    self.reactiontime = a.info().reactiontime;
}

void crushstaceanPunch(Act a) {
    auto* claw = a.tracer();
    if (!claw || !a.target())
        return a.enterIf(claw, a.var2 ? a.var2 : a.info().spawnstate);
    claw->angle = a.self.angleTo(*a.target());
    enterState(a.game, *claw, a.game.info(*claw).missilestate);
    claw->extravalue1 = claw->extravalue2 = 0;
    a.sound(a.info().attacksound);
}

void crushclawAim(Act a) {
    auto& self = a.self;
    if (!a.tracer())
        return a.vanish();
    const Act body{a.game, *a.tracer()};
    const auto& crab = body.self;
    if (!body.target())
        targetPlayer(body, Sweep::AllAround, a.info().speed * crab.scale);
    const auto* victim = body.target();
    const auto turn = easedTurn(self.angle, victim ? crab.angleTo(*victim) : sideways(crab), 5);
    self.angle += turn;
    teleport(a.game, self,
             crab.pos + along(self.angle, a.var1 * crab.scale) + Point{0, 0, a.var2 * crab.scale});
    const auto punch = body.info().missilestate;
    body.enterIf(victim && punch && crab.state != punch &&
                     (turn + angle1 < angle2 || crab.rangeTo(*victim) < 333 * crab.scale),
                 punch);
}

constexpr std::int32_t chainLinks = 5;

void stretchChain(Act a) {
    const auto* anchor = a.target();
    if (!anchor)
        return;
    const auto whole = a.self.pos - anchor->pos;
    auto position = anchor->pos;
    for (auto* link = a.game.find(anchor->target); link; link = a.game.find(link->target)) {
        position = position + Point{whole.x / chainLinks, whole.y / chainLinks, whole.z / chainLinks};
        teleport(a.game, *link, position);
    }
}

/// Out on a chain with var1 0, and back otherwise. `extravalue1` is its speed and `extravalue2` its distance.
void crushclawLaunch(Act a) {
    auto& self = a.self;
    auto* crab = a.tracer();
    if (!crab)
        return removeChain(a.game, &self);
    const bool isReturning = a.var1;
    if (self.extravalue1 == 0)
        a.sound(a.info().activesound);
    self.extravalue1 =
        self.extravalue1 == 0 ? (isReturning ? -1 : 32) : self.extravalue1 - (self.extravalue1 != 1);
    const auto* victim = a.game.find(crab->target);
    const bool isNew = !a.target();
    auto* last = &self;
    for (std::int32_t count = 0; isNew && count < chainLinks; ++count)
        if (auto* link = spawnFrom(a.game, self, {}, a.info().raisestate)) {
            last->target = link->self;
            last = link;
        }
    auto* anchor = a.target();
    if (!anchor)
        return;
    if (isNew && victim)
        anchor->angle = anchor->angleTo(*victim);
    if (!isReturning && victim)
        self.angle = anchor->angle += easedTurn(anchor->angle, anchor->angleTo(*victim), 7);
    self.extravalue2 += self.extravalue1;
    const auto goal = anchor->pos + along(anchor->angle, self.extravalue2 * self.scale);
    const bool hasHit = !tryMove(a.game, self, goal.x, goal.y) && !isReturning;
    if (hasHit)
        self.extravalue2 = hypotenuse(self.pos.x - anchor->pos.x, self.pos.y - anchor->pos.y) >> 16;
    else
        self.pos.z = anchor->pos.z;
    if (isReturning && self.extravalue2 < 16) {
        removeChain(a.game, anchor);
        self.extravalue1 = self.extravalue2 = 0;
        self.angle = crab->angleTo(self);
        crab->target = {};
        enterState(a.game, *crab, a.game.state(crab->state).nextstate);
        a.enter(a.var2);
    } else if (hasHit || (!isReturning && self.extravalue2 > 256)) {
        self.extravalue1 = 0;
        a.enter(a.var2);
        a.sound(hasHit ? sfx::s3k49 : sfx::s3k64);
    }
    stretchChain(a);
}

/// It patrols behind its shield, and chases once that is gone.
void guardChase(Act a) {
    constexpr std::int32_t unshielded = 42;
    auto& self = a.self;
    auto* shield = a.tracer();
    const auto haste = self.has2(mf2::ambush) ? 2 : 1;
    self.reactiontime -= self.reactiontime != 0;
    if (self.threshold == unshielded) {
        turnToMoveDirection(self);
        if (a.prey()) {
            if (walk(a, haste * a.info().speed))
                self.movecount += 5;
        } else if (!targetPlayer(a))
            showState(a.game, self, a.info().spawnstate);
    } else if (!shield || !shield->health) {
        self.tracer = {};
        self.threshold = unshielded;
        a.enter(a.info().painstate);
        self.flags |= mf::special | mf::shootable;
    } else {
        const auto speed = haste * self.extravalue1 * self.scale;
        const auto way = a.game.argument(self, 0);
        if (speed && !stepAhead(a, self.angle, speed) && speed > 0)
            self.angle += way == 1 ? angle270 : way == 2 ? angle90 : angle180;
        self.extravalue1 += self.extravalue1 < a.info().speed;
        runAction(a.game, *shield, shield->state);
    }
}

void eggShield(Act a) {
    auto& self = a.self;
    const auto* guard = a.target();
    if (!guard || !guard->health)
        return a.vanish();
    const auto position =
        Point{guard->pos.x, guard->pos.y, guard->above(0, self.height)} + along(guard->angle, self.scale);
    const Point move{position.x - self.pos.x, position.y - self.pos.y};
    self.angle = guard->angle;
    self.eflags |= guard->eflags & mfe::verticalFlip;
    resize(self, guard->scale);
    self.destscale = guard->destscale;
    self.floorz = guard->floorz;
    self.ceilingz = guard->ceilingz;
    a.game.place(self, position);
    auto& player = a.game.player();
    const auto gap = std::max(magnitude(player.pos.x - position.x), magnitude(player.pos.y - position.y));
    if (self.isLevelWith(player) && gap < self.radius + player.radius &&
        angleBetween(self.angleTo(player), self.angle) <= angle90)
        player.mom = player.mom + move;
}

void throwBall(Act a, const Mobj& at) {
    a.self.movecount = a.info().damage >> 16;
    a.self.flags &= ~(mf::noClip | mf::noClipHeight | mf::noClipThing);
    a.self.launch(a.self.angleTo(at), a.self.scaled(a.info().damage));
}

/// With var1 1 it is thrown as it passes the owner's target; with 2, when the owner's charge ends.
void unidusBall(Act a) {
    auto& self = a.self;
    const auto& info = a.info();
    self.angle += angle45 / 4;
    if (self.movecount) {
        if (roughDistance(self.mom.x, self.mom.y) < self.scaled(info.damage / 2))
            explodeMissile(a.game, self);
        return;
    }
    const auto* owner = a.target();
    if (!owner || !owner->health)
        return a.vanish();
    const auto phase =
        static_cast<Angle>(self.movedir) + fixedAngle(info.speed * (a.game.world.leveltime % 360));
    a.game.place(self, owner->pos + along(phase, self.threshold) +
                           Point{0, 0, owner->height / 2 - self.height / 2});
    const auto* victim = a.game.find(owner->target);
    if (a.var1 == 1 && victim && phase - owner->angleTo(*victim) + angle45 / 4 < fixedAngle(3 * info.speed) &&
        owner->rangeTo(*victim) <= self.units(1024) && canSee(a.game, self, *victim))
        throwBall(a, *victim);
    if (a.var1 != 2)
        return;
    if (owner->state == a.game.info(*owner).painstate)
        return kill(a.game, self, nullptr, nullptr);
    const bool isCharging = owner->has2(mf2::skullFly);
    if (self.extravalue2 == (isCharging ? 1 : 0))
        ++self.extravalue2;
    else if (self.extravalue2 == 2 && !isCharging)
        throwBall(a, victim ? *victim : *owner);
}

/// Its target; with none it stands down.
const Mobj* archersMark(Act a) {
    if (!a.target()) {
        a.self.reactiontime = a.info().reactiontime;
        a.enter(a.info().spawnstate);
        return nullptr;
    }
    return a.target();
}

void hoodThink(Act a) {
    auto& self = a.self;
    const auto* mark = archersMark(a);
    if (!mark)
        return;
    const auto range = self.rangeTo(*mark);
    if (range < 256 * fracUnit && magnitude(mark->pos.z - self.pos.z) < 128 * fracUnit &&
        !self.has2(mf2::ambush)) {
        a.sound(a.info().attacksound);
        return a.enter(a.info().raisestate);
    }
    const bool sees = canSee(a.game, self, *mark);
    const auto halved = [](Angle angle) { return static_cast<Angle>(static_cast<std::int32_t>(angle) / 2); };
    if (sees)
        self.angle = halved(self.angle) + halved(self.angleTo(*mark));
    if (--self.reactiontime <= 0) {
        self.reactiontime = a.info().reactiontime;
        a.enterIf(sees && range < 3072 * fracUnit, a.info().missilestate);
    }
}

void hoodFire(Act a) {
    const auto* mark = archersMark(a) ? a.callFaceTarget() : nullptr;
    auto* arrow = mark ? fireMissileAt(a.game, a.self, *mark, a.var1) : nullptr;
    if (!arrow)
        return;
    const auto offset = mark->pos - arrow->pos;
    const auto range = arrow->rangeTo(*mark);
    const auto speed = a.game.info(*arrow).speed;
    const auto speedLost = fixedDiv(fixedMul(range, fracUnit / 2), speed);
    arrow->mom = {fixedMul(fixedDiv(offset.x, range), speed), fixedMul(fixedDiv(offset.y, range), speed),
                  (speedLost >> 1) + fixedDiv(offset.z, 2 * speedLost)};
}

void hoodFall(Act a) {
    if (!a.self.isOnGround())
        return;
    a.self.stopLevel();
    a.self.reactiontime = a.info().reactiontime;
    a.enter(a.info().seestate);
}

void arrowBonks(Act a) {
    auto& self = a.self;
    self.angle += self.isOnGround() ? angle180 : 0;
    self.mom.z = self.rise(8 * self.scale);
    self.launch(self.angle, -6 * self.scale);
    self.flags = (self.flags | mf::noClipHeight) & ~mf::noGravity;
    self.pos.z += self.up();
}

void puffExhaust(Act a) {
    const auto& self = a.self;
    const auto offset = Point{0, 0, self.height / 3} - along(self.angle, self.radius);
    if (auto* puff = a.game.world.leveltime & 1 ? nullptr : spawnFrom(a.game, self, offset, mt::particle)) {
        setScale(*puff, 3 * self.scale);
        puff->target = self.self;
        puff->sprite = spr::jetf;
        puff->frame = ff::fullBright;
        puff->tics = 2;
    }
}

void faceStabRev(Act a) {
    auto& self = a.self;
    if (!a.target())
        return a.enter(a.info().spawnstate);
    self.extravalue1 = 0;
    if (self.reactiontime == 0) {
        self.reactiontime = a.var1;
        a.sound(a.info().activesound);
    } else if (--self.reactiontime == 0) {
        a.sound(a.info().attacksound);
        a.enter(a.var2);
    } else {
        tryStep(a.game, self, Point{} - along(self.angle, 2 * fracUnit), Ledges::Refuse);
        puffExhaust(a);
    }
}

/// Up to three rings, which grow as they run back along the spear.
void drawSpear(Act a) {
    constexpr std::int32_t fullSize = 15, spacing = 5;
    constexpr Fixed sizeStep = fracUnit / fullSize;
    auto& self = a.self;
    const auto stride = along(self.angle, 113 * sizeStep);
    auto* ring = &self;
    for (auto size = ++self.extravalue1; size > 0; size -= spacing) {
        if (!a.game.find(ring->hnext))
            ring->hnext = refTo(spawnFrom(a.game, self, {}, mt::facestabberSpear));
        ring = a.game.find(ring->hnext);
        if (!ring)
            break;
        ring->angle = self.angle + angle90;
        setScale(*ring, fixedSqrt(size * sizeStep));
        ring->fuse = 2;
        teleport(a.game, *ring,
                 self.pos + Point{stride.x * (fullSize - size), stride.y * (fullSize - size),
                                  (self.height - ring->height) / 2 + self.up() * 8 * fracUnit});
    }
    if (self.extravalue1 >= fullSize)
        self.extravalue1 -= spacing;
    if (self.extravalue1 % spacing == 0)
        kickUpDust(a, mt::spinDust, self.angle);
}

void faceStabHurl(Act a) {
    auto& self = a.self;
    const auto* target = a.target();
    const auto bearing = target ? static_cast<std::int32_t>(self.angleTo(*target) - self.angle) : 0;
    if (target && static_cast<Angle>(bearing + a.var1 * (bearing / 32)) + angle45 < angle90) {
        self.extravalue2 = std::clamp(self.extravalue2 + 1, 4, 26);
        if (stepAhead(a, self.angle, toFixed(self.extravalue2))) {
            drawSpear(a);
            return puffExhaust(a);
        }
    }
    a.enter(a.var2);
    self.reactiontime = a.info().reactiontime;
}

void faceStabMiss(Act a) {
    auto& self = a.self;
    if (++self.extravalue1 >= 3) {
        self.extravalue1 = 0;
        self.extravalue2 -= 2;
        a.sound(sfx::s3k47);
        kickUpDust(a, mt::spinDust, self.angle);
    }
    if (self.extravalue2 <= 0 || !stepAhead(a, self.angle, toFixed(self.extravalue2))) {
        self.extravalue2 = 0;
        a.enter(a.var2);
    }
}

constexpr NamedAction table[] = {
    {"A_SharpChase", sharpChase},
    {"A_SharpSpin", sharpSpin},
    {"A_SharpDecel", sharpDecel},
    {"A_CrushstaceanWalk", crushstaceanWalk},
    {"A_CrushstaceanPunch", crushstaceanPunch},
    {"A_CrushclawAim", crushclawAim},
    {"A_CrushclawLaunch", crushclawLaunch},
    {"A_GuardChase", guardChase},
    {"A_EggShield", eggShield},
    {"A_UnidusBall", unidusBall},
    {"A_HoodThink", hoodThink},
    {"A_HoodFire", hoodFire},
    {"A_HoodFall", hoodFall},
    {"A_ArrowBonks", arrowBonks},
    {"A_FaceStabRev", faceStabRev},
    {"A_FaceStabHurl", faceStabHurl},
    {"A_FaceStabMiss", faceStabMiss},
};

} // namespace

ActionTable walkerActions() {
    return table;
}

} // namespace diorama::srb2
