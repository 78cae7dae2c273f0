// Actions that make other objects, missiles aside.
#include "plugins/srb2/actions/act.h"

#include <algorithm>

namespace diorama::srb2 {
namespace {

/// It takes the object's angle and gravity, but not its scale.
Mobj* spawnAligned(Act a, const Point& position, std::int32_t type) {
    auto* child = spawn(a.game, position, type);
    if (child) {
        child->angle = a.self.angle;
        child->flags2 |= a.self.flipped() ? mf2::objectFlip : 0;
    }
    return child;
}

Mobj* spawnBeside(Act a, std::int32_t type) {
    const auto& self = a.self;
    return spawnAligned(a,
                        {self.pos.x + self.units(high(a.var1)), self.pos.y + self.units(signedLow(a.var1)),
                         self.above(self.units(high(a.var2)), a.game.type(type).height)},
                        type);
}

void ghostMe(Act a) {
    if (auto* ghost = spawnGhost(a.game, a.self); ghost && a.var1 > 0)
        ghost->fuse = a.var1;
}

void fadeOverlay(Act a) {
    auto* ghost = spawnGhost(a.game, a.self);
    if (!ghost)
        return;
    ghost->frame = a.self.frame;
    ghost->fuse = a.var1 & 1 ? 20 : 15;
    setBits(ghost->flags2, mf2::bossNoTrap, !(a.var1 & 1));
    if (!(a.var1 & 2))
        a.self.tracer = ghost->self;
}

void smokeTrailer(Act a) {
    const auto& self = a.self;
    if (a.game.world.leveltime % 4 != 0)
        return;
    const auto z = self.above(0, self.scaled(a.game.type(a.var1).height));
    if (auto* smoke = spawn(a.game, {self.pos.x - self.mom.x, self.pos.y - self.mom.y, z}, a.var1)) {
        smoke->flags2 |= self.flipped() ? mf2::objectFlip : 0;
        smoke->mom.z = smoke->rise(fracUnit);
        setScale(*smoke, self.scale);
        smoke->tics = std::max(smoke->tics - (a.game.randomByte() & 3), 1);
    }
}

void bossScream(Act a) {
    auto& self = a.self;
    if (!(a.var1 & 1))
        self.movecount = (self.movecount + 64) % 360;
    auto position =
        self.pos + along(degreesToAngle(a.var1 & 1 ? a.game.randomKey(360) : self.movecount), self.radius);
    const auto type =
        a.var2 > 0 && a.var2 < a.game.definitions.typeNames.capacity() ? a.var2 : mt::sonic3kBossExplode;
    const auto tall = a.game.type(type).height;
    position.z = a.var1 & 2 ? self.pos.z + toFixed(a.game.randomKey((self.height - tall) >> 16))
                            : self.above(self.scaled((a.game.randomByte() - 32) * (fracUnit / 4)), tall);
    if (auto* burst = spawn(a.game, position, type)) {
        burst->flags2 |= self.flipped() ? mf2::objectFlip : 0;
        setScale(*burst, self.scale);
        a.game.sound(burst, a.info().deathsound);
    }
}

void spawnFreshCopy(Act a) {
    const auto& self = a.self;
    if (auto* copy = spawnFrom(a.game, self, {}, self.type)) {
        copy->flags2 = self.flags2 & mf2::ambush;
        copy->angle = self.angle;
        copy->color = self.color;
        copy->target = self.target;
        copy->tracer = self.tracer;
        a.game.sound(copy, a.info().seesound);
    }
}

/// Stacks a base and then links from the ground up to it, and ends on top of them.
void connectToGround(Act a) {
    auto& self = a.self;
    const auto end = self.pos.z;
    const bool hangs = self.has2(mf2::objectFlip);
    const auto stack = [&](std::int32_t type) {
        auto* piece = spawnFrom(a.game, self, {}, type);
        self.pos.z += self.up() * self.scaled(a.game.type(type).height);
        return piece;
    };
    meetSlabs(a.game.ground, self);
    self.pos.z = hangs ? self.ceilingz - self.height : self.floorz;
    stack(a.var2);
    if (a.game.type(a.var1).height == 0)
        self.pos.z = end;
    for (auto angle = self.angle + angle45; hangs ? self.pos.z > end : self.pos.z < end;
         angle += angle90, a.game.spend(1))
        if (auto* link = stack(a.var1))
            link->angle = angle;
}

void flameParticle(Act a) {
    if (!a.info().painchance)
        return;
    const auto height = a.self.height >> 16;
    if (auto* spark =
            spawnFrom(a.game, a.self, randomOffset(a, toFixed(a.game.randomRange(height / 2, height))),
                      a.info().painchance))
        spark->mom.z = spark->rise(2 * fracUnit);
}

void shockwave(Act a) {
    const auto count = a.var2 ? a.var2 : 24;
    const auto spacing = fixedAngle(quotient(360 * fracUnit, count));
    const auto& info = a.game.type(a.var1);
    for (std::int32_t index = 0; a.var1 && index < count; ++index)
        if (auto* wave = spawn(a.game, a.self.pos, a.var1)) {
            wave->target = a.self.self;
            wave->fuse = info.painchance;
            if (index % 2 == 0)
                enterState(a.game, *wave, a.game.state(wave->state).nextstate);
            wave->thrust(spacing * static_cast<Angle>(index), info.speed);
        }
    a.sound(info.seesound);
}

/// A level ring of 16, 16 that go up and down in turn, and one each straight up and down.
void oldRingExplode(Act a) {
    const auto speed = a.self.units(20);
    for (std::int32_t index = 0; index < 34; ++index)
        if (auto* shard = spawnFrom(a.game, a.self, {}, a.var1)) {
            shard->target = a.self.target;
            shard->mom = along(fineAngle(512 * index), index < 32 ? speed : 0);
            shard->mom.z = index < 16 ? 0 : (index % 2 == 1) == (index < 32) ? speed : -speed;
            shard->flags2 |= mf2::debris;
            shard->fuse = ticRate / 5;
            if (a.target() == &a.game.player())
                shard->color = a.game.player().color;
        }
}

void statueBurst(Act a) {
    auto& self = a.self;
    self.flags &= ~mf::solid;
    auto* freed = spawnFrom(a.game, self, {}, a.var1);
    if (!freed)
        return;
    freed->angle = self.angle;
    freed->target = self.target;
    if (a.var2)
        enterState(a.game, *freed, a.var2);
    a.game.sound(freed, a.game.info(*freed).attacksound);
    a.sound(sfx::s3k96);
    const auto type = a.info().raisestate;
    const auto half = self.radius >> 1;
    const auto lower = (self.height >> 2) - self.scaled(a.game.type(type).height >> 1);
    for (int corner = 0; corner < 8; ++corner) {
        const Point offset{corner & 1 ? half : -half, corner & 2 ? half : -half,
                           lower + (corner & 4 ? self.height >> 1 : 0)};
        if (auto* chunk = spawnFrom(a.game, self, offset, type)) {
            chunk->launch(angleOf(offset.x, offset.y), 8 * fracUnit);
            chunk->mom.z = chunk->rise(toFixed(corner & 4 ? 8 : 4));
            chunk->fuse = 3 * ticRate;
        }
    }
}

void spawnChild(Act a) {
    auto& self = a.self;
    a.callFaceTarget();
    self.extravalue1 -= self.extravalue1 != 0;
    a.sound(a.info().attacksound);
    if (auto* child = spawnFrom(a.game, self,
                                along(self.angle, self.units(high(a.var2))) + Point{0, 0, toFixed(a.var2)},
                                high(a.var1))) {
        child->mom.z += child->rise(toFixed(a.var1));
        child->tracer = self.self;
        child->target = self.target;
    }
}

/// `extravalue1` counts the children that it may still make.
void parentTriesToSleep(Act a) {
    if (a.self.extravalue1) {
        a.sound(a.info().seesound);
        a.self.reactiontime = 0;
        a.enter(a.var1);
    } else if (!a.self.reactiontime) {
        a.self.reactiontime = 1;
        a.sound(a.info().activesound);
    }
}

void cryingToMomma(Act a) {
    if (auto* parent = a.tracer())
        ++parent->extravalue1;
    a.self.mom = {};
    setFlags(a.game, a.self, mf::noBlockmap | mf::noClipThing);
}

constexpr NamedAction table[] = {
    {"A_SpawnObjectAbsolute",
     [](Act a) {
         spawnAligned(a, {toFixed(high(a.var1)), toFixed(a.var1), toFixed(high(a.var2))}, low(a.var2));
     }},
    {"A_SpawnObjectRelative", [](Act a) { spawnBeside(a, low(a.var2)); }},
    {"A_SpawnParticleRelative",
     [](Act a) {
         if (auto* particle = spawnBeside(a, mt::particle))
             enterState(a.game, *particle, low(a.var2));
     }},
    {"A_SpawnFreshCopy", spawnFreshCopy},
    {"A_GhostMe", ghostMe},
    {"A_FadeOverlay", fadeOverlay},
    {"A_SmokeTrailer", smokeTrailer},
    {"A_BossScream", bossScream},
    {"A_ConnectToGround", connectToGround},
    {"A_FlameParticle", flameParticle},
    {"A_Shockwave", shockwave},
    {"A_OldRingExplode", oldRingExplode},
    {"A_StatueBurst", statueBurst},
    {"A_WhoCaresIfYourSonIsABee", spawnChild},
    {"A_ParentTriesToSleep", parentTriesToSleep},
    {"A_CryingToMomma", cryingToMomma},
};

} // namespace

// The game's compiler decides the order of these draws. GCC takes them from the last to the first.
Point randomOffset(Act a, Fixed z) {
    const auto radius = a.self.radius >> 16;
    const auto y = toFixed(a.game.randomRange(radius, -radius));
    return {toFixed(a.game.randomRange(radius, -radius)), y, z};
}

ActionTable spawnActions() {
    return table;
}

} // namespace diorama::srb2
