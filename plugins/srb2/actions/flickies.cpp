// The animals that enemies release.
#include "plugins/srb2/actions/act.h"
#include "plugins/srb2/runtime/physics.h"
#include "plugins/srb2/runtime/water.h"

#include <algorithm>

namespace diorama::srb2 {
namespace {

/// A flicky centre keeps its options in flags that mean nothing else to it.
constexpr std::uint32_t aimless = mf::slideMe, stationary = mf::grenadeBounce, hopping = mf::noClipThing;

/// Under water, a hop reaches the same height with less.
Fixed hopSpeed(const Mobj& where, Fixed speed) {
    return isUnderwater(where) ? fixedDiv(speed, fixedSqrt(3 * fracUnit)) : speed;
}

Mobj* release(Act a, std::int32_t type, Fixed hop, std::int32_t ahead) {
    // The list of a level with no header.
    constexpr std::int32_t usual[] = {mt::flicky02, mt::flicky01, mt::flicky12, mt::flicky11, mt::flicky03};
    if (type == 0)
        type = usual[a.game.randomKey(std::size(usual))];
    auto* flicky = spawnFrom(a.game, a.self, along(a.self.angle, a.game.type(type).radius * ahead), type);
    if (!flicky)
        return nullptr;
    flicky->angle = a.self.angle;
    flicky->mom.z = flicky->rise(hopSpeed(a.self, hop));
    flicky->movedir = a.game.coinToss() ? -1 : 1;
    flicky->fuse = a.game.randomRange(595, 700);
    return flicky;
}

void flickySpawn(Act a) {
    const auto options = high(a.var1);
    if (options & 1 && !a.runsInLua("A_Scream"))
        a.sound(a.info().deathsound);
    if (auto* flicky = release(a, low(a.var1), a.var2 ? a.var2 : 8 * fracUnit,
                               options & 2   ? 1
                               : options & 4 ? -1
                                             : 0))
        targetPlayer({a.game, *flicky});
}

void settleFlicky(Act a) {
    constexpr std::int32_t fishColours[] = {
        skincolor::red,       skincolor::cyan,   skincolor::blue,   skincolor::vapor,  skincolor::purple,
        skincolor::bubblegum, skincolor::neon,   skincolor::black,  skincolor::beige,  skincolor::lavender,
        skincolor::ruby,      skincolor::salmon, skincolor::sunset, skincolor::orange, skincolor::yellow};
    auto& self = a.self;
    const auto* thing = a.game.spawnpoint(self);
    const auto options = thing ? thing->args[1] : a.var1 >> 20;
    setBits(self.flags, aimless, options & 1);
    setBits(self.flags, stationary, options & 2);
    setBits(self.flags, hopping, options & 4);
    self.extravalue1 = magnitude(thing && thing->args[0] ? toFixed(thing->args[0])
                                 : thing && !a.var2      ? 384 * fracUnit
                                                         : a.var2);
    self.extravalue2 = 0;
    self.home = thing ? Point{toFixed(thing->x), toFixed(thing->y), toFixed(thing->z)} : self.pos;
    auto* flicky = release(a, low(a.var1), 1, 0);
    if (!flicky)
        return;
    flicky->target = self.self;
    self.tracer = flicky->self;
    flicky->fuse = 0;
    if (self.has(aimless) && !self.has(stationary))
        flicky->angle = static_cast<Angle>(a.game.randomKey(180)) * angle2;
    if (const auto colour = (thing ? thing->args[2] : high(a.var1)) & 0xFF; flicky->type == mt::flicky08)
        flicky->color = fishColours[colour ? std::min(colour - 1, 14) : a.game.randomKey(2)];
}

/// The flicky circles its centre, and the centre goes to a player who is near its home.
void flickyCenter(Act a) {
    auto& self = a.self;
    if (!a.tracer())
        settleFlicky(a);
    if (self.has(aimless | stationary))
        return;
    if (auto* flicky = a.tracer())
        flicky->fuse = fracUnit;
    if (!self.extravalue1)
        self.extravalue1 = a.var2 ? magnitude(a.var2) : 384 * fracUnit;
    targetPlayer(a, Sweep::AllAround, self.extravalue1);
    const auto* guest = a.target();
    const bool hasGuest =
        guest && roughDistance(guest->pos.x - self.home.x, guest->pos.y - self.home.y) < self.extravalue1;
    if (hasGuest || self.extravalue2)
        teleport(a.game, self, hasGuest ? guest->pos : self.home);
    self.extravalue2 = hasGuest;
}

/// Its centre, if that has the option.
const Mobj* centreWith(Act a, std::uint32_t option) {
    const auto* target = a.target();
    return target && isFlickyCentre(*target) && target->has(option) ? target : nullptr;
}

bool isCircling(const Mobj& flicky) {
    return flicky.fuse > 2 * ticRate;
}

void flickyAim(Act a) {
    auto& self = a.self;
    const auto* tether = centreWith(a, aimless);
    const bool isBlocked = !self.isMovingLevel() ||
                           (tether && tether->extravalue1 && self.rangeTo(*tether) >= tether->extravalue1);
    self.stopLevel();
    const auto* target = a.target();
    if (!target) {
        targetPlayer(a);
        self.angle = static_cast<Angle>(a.game.randomKey(36)) * angle10;
    } else if (isCircling(self)) {
        self.movedir *= isBlocked ? -1 : 1;
        const auto radius = fixedSqrt(std::max(self.rangeTo(*target) - a.var2, fracUnit)) + a.var2;
        const auto offset = target->pos +
                            along(target->angleTo(self) + static_cast<Angle>(self.movedir * a.var1), radius) -
                            self.pos;
        if (offset.x || offset.y)
            self.angle = angleOf(offset.x, offset.y);
    } else if (isBlocked) {
        self.angle = (isFlickyCentre(*target) ? target->angleTo(self) : self.angle) +
                     static_cast<Angle>(a.game.randomRange(112, 248)) * angle1;
        self.threshold = 0;
    }
}

void aimAsUsual(Act a) {
    constexpr std::int32_t angle30 = 0x1555'5555;
    flickyAim(a.with(angle30, 32 * fracUnit));
}

void fly(Act a, Fixed bob) {
    auto& self = a.self;
    self.flags |= mf::noGravity;
    aimAsUsual(a);
    const auto* target = a.target();
    auto goal = (self.flipped() ? self.ceilingz - 24 * fracUnit : self.floorz + 24 * fracUnit);
    if (target && isCircling(self)) {
        const auto level = target->pos.z + (target->height - self.height) / 2;
        const auto highest = self.ceilingz - self.units(24) - self.height;
        goal = level > highest ? highest : std::max(level, self.floorz + self.units(24));
    }
    const auto climb = goal + 8 * bob - self.pos.z;
    const auto near = a.var2 ? a.var2 : 16 * fracUnit;
    const auto pitch = centreWith(a, aimless)
                           ? 0
                           : angleOf(target && magnitude(climb) > near ? self.rangeTo(*target) : near, climb);
    self.launch(self.angle, alongX(pitch, self.scaled(a.var1)));
    self.mom.z = alongY(pitch, self.scaled(a.var1));
}

void flickySoar(Act a) {
    auto& self = a.self;
    fly(a, fracUnit - 2 * magnitude(cosine(static_cast<Angle>(self.fuse % 144 * 5 *
                                                              static_cast<std::int32_t>(angle1) / 2))));
    if (self.mom.z * self.up() > 0 && self.frame == 1 && self.sprite == spr::fl10)
        self.frame = 3;
}

void hop(Mobj& self, Fixed upward, Fixed forward, Angle direction) {
    if (!self.isOnGround())
        return;
    if (upward)
        self.mom.z = self.rise(hopSpeed(self, upward));
    self.launch(direction, self.scaled(forward));
}

void flickyFlounder(Act a) {
    const auto upward = a.var1 * (a.game.randomKey(2) + 1);
    const auto forward = a.var2 * (a.game.randomKey(2) + 1);
    hop(a.self, upward, forward, a.self.angle + static_cast<Angle>(a.game.randomKey(9) - 4) * angle2);
}

/// True if its centre tells it to stay where it is.
bool staysPut(Act a) {
    const auto* centre = centreWith(a, stationary);
    if (!centre)
        return false;
    if (!centre->has(hopping)) {
        a.self.mom.z = 0;
        a.self.flags |= mf::noGravity;
    }
    setFlags(a.game, a.self, a.self.flags | mf::noClip | mf::noBlockmap | mf::scenery);
    a.enter(a.info().seestate);
    return true;
}

/// Deep under water it has a bubble round it.
void keepBubble(Act a) {
    auto& self = a.self;
    auto* bubble = a.tracer();
    if (bubble && !isUnderwater(self))
        remove(a.game, *bubble);
    if (bubble || self.removed || !isUnderwater(self) || self.pos.z + 3 * self.height / 2 >= self.watertop ||
        !a.info().raisestate)
        return;
    if ((bubble = spawn(a.game, self.pos, mt::overlay))) {
        showState(a.game, *bubble, a.info().raisestate);
        bubble->target = self.self;
        self.tracer = bubble->self;
    }
}

void flickyCheck(Act a) {
    const auto& self = a.self;
    if (!staysPut(a)) {
        const auto next = a.var2 && self.mom.z * self.up() <= 0 ? a.var2
                          : a.var1 && self.isOnGround()         ? a.var1
                          : isUnderwater(self)                  ? a.info().meleestate
                                                                : 0;
        a.enterIf(next != 0, next);
    }
    keepBubble(a);
}

void flickyHeightCheck(Act a) {
    const auto& self = a.self;
    const auto* target = a.target();
    if (!staysPut(a) && a.var1 && target && self.mom.z * self.up() <= 0) {
        const bool isCramped =
            self.pos.z - self.height < self.floorz || self.top() + self.height > self.ceilingz;
        a.enterIf(isCramped || (self.middle() - target->middle()) * self.up() < a.var2, a.var1);
    }
    keepBubble(a);
}

void flickyCoast(Act a) {
    auto& self = a.self;
    if (!isUnderwater(self)) {
        self.flags &= ~mf::noGravity;
        return a.enter(a.info().spawnstate);
    }
    self.mom = {11 * self.mom.x / 12, 11 * self.mom.y / 12, 11 * self.mom.z / 12};
    a.enterIf(roughDistance(self.mom) < a.var1, a.var2);
}

void flickyFlutter(Act a) {
    auto& self = a.self;
    if (!a.runsInLua("A_FlickyCheck"))
        flickyCheck(a);
    aimAsUsual(a);
    self.launch(self.angle, 2 * self.scale);
    if (self.mom.z * self.up() < -fracUnit / 2)
        self.mom.z = -self.up() * self.scale / 2;
}

constexpr NamedAction table[] = {
    {"A_FlickySpawn", flickySpawn},
    {"A_FlickyCenter", flickyCenter},
    {"A_FlickyAim", flickyAim},
    {"A_FlickyFly", [](Act a) { fly(a, cosine(static_cast<Angle>(a.self.fuse % 36) * angle10)); }},
    {"A_FlickySoar", flickySoar},
    {"A_FlickyCoast", flickyCoast},
    {"A_FlickyHop", [](Act a) { hop(a.self, a.var1, a.var2, a.self.angle); }},
    {"A_FlickyFlounder", flickyFlounder},
    {"A_FlickyCheck", flickyCheck},
    {"A_FlickyHeightCheck", flickyHeightCheck},
    {"A_FlickyFlutter", flickyFlutter},
};

} // namespace

bool isFlickyCentre(const Mobj& object) {
    return object.type > mt::flicky01 && object.type < mt::seed && (object.type - mt::flicky01) % 2 == 1;
}

ActionTable flickyActions() {
    return table;
}

} // namespace diorama::srb2
