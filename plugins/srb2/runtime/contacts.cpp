// What happens when a moving object's square overlaps another's.
#include "plugins/srb2/player/player.h"
#include "plugins/srb2/runtime/combat.h"
#include "plugins/srb2/runtime/objects.h"
#include "plugins/srb2/runtime/physics.h"

#include <algorithm>

namespace diorama::srb2 {
namespace {

/// Whether the mover may pass; empty if the later rules decide.
using Verdict = std::optional<bool>;

/// A paper object is only the line through its centre, along its angle.
bool paperCuts(const Mobj& paper, const Point& centre, const Point& otherCentre, Fixed otherRadius) {
    const auto half = along(paper.angle, paper.radius);
    const auto gap = centre - otherCentre;
    const Segment line{centre.x - half.x, centre.y - half.y, 2 * half.x, 2 * half.y};
    const auto box = Box::around(otherCentre.x, otherCentre.y, otherRadius);
    return magnitude(gap.x) < otherRadius + magnitude(half.x) &&
           magnitude(gap.y) < otherRadius + magnitude(half.y) &&
           (line.isBehind(box.left, box.bottom) != line.isBehind(box.right, box.top) ||
            line.isBehind(box.right, box.bottom) != line.isBehind(box.left, box.top));
}

bool overlaps(const Probe& probe, const Mobj& other) {
    const auto& mover = *probe.mover;
    const Point at{probe.x, probe.y};
    const auto reach = mover.radius + other.radius;
    if (magnitude(other.pos.x - at.x) >= reach || magnitude(other.pos.y - at.y) >= reach)
        return false;
    if (other.has(mf::paperCollision))
        return paperCuts(other, other.pos, at, mover.radius);
    return !mover.has(mf::paperCollision) || paperCuts(mover, at, other.pos, other.radius);
}

bool canBeThrown(const Mobj& object) {
    return object.isPlayer || object.has(mf::pushable);
}

std::uint8_t damageTypeOf(const Game& game, const Mobj& hazard) {
    const auto type = static_cast<std::uint8_t>(game.info(hazard).mass);
    return type == 0 && hazard.has(mf::fire) ? dmg::fire : type;
}

void sting(Game& game, Mobj& hazard, Mobj& player) {
    if (hazard.isLevelWith(player) && hazard.isAlive() &&
        damage(game, player, &hazard, &hazard, damageTypeOf(game, hazard)))
        game.sound(&hazard, game.info(hazard).mass >> 8);
}

void throwFromBumper(Game& game, Mobj& bumper, Mobj& object) {
    const auto offset = object.pos - bumper.pos;
    const auto pitch = angleOf(hypotenuse(offset.x, offset.y), object.middle() - bumper.middle());
    const auto* thing = game.spawnpoint(bumper);
    const auto strength = thing && thing->angle > 0 ? toFixed(thing->angle) / 10 : game.info(bumper).mass;
    const auto speed = fixedMul(strength, object.scaled(bumper.scale));
    if (!object.isOnGround())
        object.mom.z = alongY(pitch, speed);
    object.launch(bumper.angleTo(object), alongX(pitch, speed));
}

void throwFromSpring(Game& game, Mobj& pad, Mobj& object) {
    const auto& info = game.info(pad);
    const auto upward = info.mass * pad.up();
    const auto forward = info.damage;
    pad.flags &= ~(mf::spring | mf::special);
    object.slope = none;
    const bool isSoft = info.painchance == 2;
    if (!isSoft && (forward || !upward)) {
        const auto reach = upward ? 0 : magnitude(pad.radius + object.radius + 1);
        const auto ahead = along(pad.angle, 2 * reach);
        object.stopLevel();
        tryMove(game, object, pad.pos.x + std::min(std::max(ahead.x, -reach), reach),
                pad.pos.y + std::min(std::max(ahead.y, -reach), reach));
    }
    if (!isSoft && upward) {
        object.pos.z = upward > 0 ? pad.top() + 1 : pad.pos.z - object.height - 1;
    } else if (info.painchance == 3) {
        object.pos.z = pad.pos.z - (pad.flipped() ? object.height : 0);
        object.mom.z = 0;
    }
    const auto size = fixedSqrt(object.scaled(pad.scale));
    if (upward)
        object.mom.z = fixedMul(upward, size);
    if (forward) {
        object.mom = along(pad.angle, fixedMul(forward, size)) + Point{0, 0, object.mom.z};
    }
    pad.flags |= static_cast<std::uint32_t>(info.flags) & (mf::spring | mf::special);
    object.slope = none;
    if (object.isPlayer)
        playerWasSprung(game, pad);
}

/// True if the rest of the move is to be given up.
bool useSpring(Game& game, Mobj& pad, Mobj& object) {
    const auto& info = game.info(pad);
    const bool isBumper = info.painchance == -1;
    if (object.eflags & mfe::sprung || !pad.health || !object.health ||
        (!info.mass && (isBumper || !info.damage)) || (object.isPlayer && game.world.player.isPuppet))
        return false;
    object.eflags |= mfe::sprung;
    isBumper ? throwFromBumper(game, pad, object) : throwFromSpring(game, pad, object);
    if (pad.state < info.raisestate)
        enterState(game, pad, info.raisestate);
    return !isBumper;
}

void blow(const Game& game, const Mobj& fan, Mobj& object) {
    const auto distance = fan.flipped() ? fan.top() - object.top() : object.pos.z - fan.pos.z;
    const auto limit = fan.scaled(game.info(fan).mass);
    const auto speed = object.mom.z * fan.up();
    if (distance >= -object.height && distance <= toFixed(fan.health) && speed < limit)
        object.mom.z = fan.up() * std::min(speed + fan.scaled(game.info(fan).mass / 4), limit);
}

/// The top of a Spring Shell is a spring.
Verdict landOnShell(Game& game, Mobj& shell, Mobj& mover) {
    const auto clear = shell.flipped() ? shell.pos.z - mover.top() : mover.pos.z - shell.top();
    const auto next = clear + mover.mom.z * shell.up();
    const auto depth = shell.units(8) * shell.up();
    const auto isInPad = [&](Fixed height) { return -depth < height && height < 0; };
    if ((next <= 0 && clear > 0) || isInPad(next))
        useSpring(game, shell, mover);
    else if (!isInPad(clear))
        return {};
    return true;
}

bool strike(Game& game, Mobj& missile, Mobj& other) {
    auto* shooter = game.find(missile.target);
    if (!missile.isLevelWith(other) || shooter == &other)
        return true;
    if (shooter && shooter->type == other.type)
        return false;
    if (other.type == mt::eggShield) {
        const auto from = missile.pos - missile.mom - other.pos;
        if (angleOf(from.x, from.y) - other.angle - angle90 < angle180)
            kill(game, other, &missile, &missile);
    } else if (!other.has(mf::shootable)) {
        return true;
    } else if (missile.has(mf::enemy)) {
        damage(game, other, &missile, &missile);
    } else {
        damage(game, other, &missile, shooter, damageTypeOf(game, missile));
    }
    return false;
}

void push(Game& game, Mobj& pusher, Mobj& crate) {
    const auto walking = magnitude(crate.units(4));
    const auto fastest = magnitude(crate.scaled(game.info(crate).speed));
    for (const auto axis : {&Point::x, &Point::y}) {
        auto& own = pusher.mom.*axis;
        auto& given = crate.mom.*axis;
        if (!crate.has2(mf2::slidePush)) {
            given = own = std::min(std::max(own, -walking), walking);
            continue;
        }
        const auto sign = own < 0 ? -1 : 1;
        const auto shove = own * sign > std::max(walking, given * sign) ? sign * crate.units(2) : 0;
        own -= shove;
        given = std::min(std::max(given + shove, -fastest), fastest);
    }
    if (crate.type != mt::gargoyle || crate.isOnGround())
        game.sound(&crate, game.info(crate).activesound);
    crate.target = pusher.self;
}

/// Floor spikes hurt from above, and wall spikes from in front.
void prick(Game& game, Mobj& spike, Mobj& player, bool spikeMoves) {
    if (!spike.has(mf::solid))
        return;
    bool hurts = false;
    if (spike.type == mt::spike) {
        const auto clear =
            (spike.flipped() ? spike.pos.z - player.top() : player.pos.z - spike.top()) - spike.scale;
        hurts = clear >= 0 && clear + player.mom.z * spike.up() <= 0;
    } else if (spike.type == mt::wallSpike) {
        const auto* base = game.find(spike.tracer);
        const bool isLevel = player.top() > spike.pos.z - (spike.flipped() ? spike.scale : 0) &&
                             player.pos.z < spike.top() + (spike.flipped() ? 0 : spike.scale);
        hurts = isLevel &&
                (spikeMoves || (base && angleBetween(spike.angle, base->angleTo(player)) <= angle45 / 2));
    }
    if (hurts)
        damage(game, player, &spike, &spike, dmg::spike);
}

/// A spike that comes out lifts what is in it.
void impale(Game& game, Mobj& spike, Mobj& other) {
    if (!spike.isLevelWith(other))
        return;
    teleport(game, other, {other.pos.x, other.pos.y, spike.above(spike.height + spike.scale, other.height)});
    damage(game, other, &spike, &spike, dmg::spike);
}

void dropOnPlayer(Game& game, Mobj& mover, Mobj& player) {
    const auto next = mover.mom.z + (mover.flipped() ? mover.top() + 1 : mover.pos.z);
    if (next <= player.pos.z || next > player.top() || !player.isOnGround() || mover.isOnGround() ||
        !mover.has(mf::solid) || !mover.has(mf::monitor | mf::pushable))
        return;
    if (mover.target != player.self)
        damage(game, player, &mover, game.find(mover.target), dmg::crushed);
    mover.mom.z = -mover.mom.z / 2;
}

bool breakMonitor(Game& game, Mobj& monitor, Mobj& player) {
    if (monitor.pos.z - monitor.scale > player.top() || monitor.top() + monitor.scale < player.pos.z)
        return true;
    if (damage(game, monitor, &player, &player) && player.mom.z * monitor.up() < 0)
        player.mom.z = -player.mom.z;
    return false;
}

/// A solid object is a floor or a ceiling for another. For the player it is also a wall, never a step.
bool standOn(Probe& probe, const Mobj& mover, Mobj& other) {
    if (mover.flipped() ? mover.pos.z > other.top() : mover.top() < other.pos.z) {
        if (mover.flipped() && other.top() > probe.floor)
            std::tie(probe.floor, probe.floorSlope) = std::pair(other.top(), none);
        else if (!mover.flipped() && other.pos.z < probe.ceiling)
            std::tie(probe.ceiling, probe.ceilingSlope) = std::pair(other.pos.z, none);
        return true;
    }
    const auto surface = mover.flipped() ? other.pos.z - other.scale : other.top() + other.scale;
    auto& ground = mover.flipped() ? probe.ceiling : probe.floor;
    if (mover.isPlayer && !mover.isOnGround() &&
        (mover.flipped() ? mover.top() > surface : mover.pos.z < surface)) {
        if (other.has(mf::grenadeBounce) && other.has(mf::monitor))
            return false;
        probe.floor = probe.ceiling = surface;
    } else if ((surface - ground) * mover.up() > 0) {
        ground = surface;
    } else {
        return true;
    }
    probe.support = &other;
    (mover.flipped() ? probe.ceilingSlope : probe.floorSlope) = none;
    return true;
}

Verdict askScripts(Game& game, Mobj& mover, Mobj& other) {
    auto blocks = game.hook(Hook::MobjCollide, other, {&mover}).verdict;
    if (!blocks && !other.removed)
        blocks = game.hook(Hook::MobjMoveCollide, mover, {&other}).verdict;
    return mover.removed || other.removed ? true : blocks ? Verdict(!*blocks) : std::nullopt;
}

/// The rules for what does harm or is picked up.
Verdict harm(Game& game, Mobj& mover, Mobj& other) {
    if (mover.type == mt::spike && mover.has(mf::solid) && other.has(mf::solid)) {
        impale(game, mover, other);
        return true;
    }
    if ((other.has(mf::pain) && mover.isPlayer) || (mover.has(mf::pain) && other.isPlayer)) {
        mover.isPlayer ? sting(game, other, mover) : sting(game, mover, other);
        return true;
    }
    if (mover.has2(mf2::skullFly)) {
        if (!mover.isLevelWith(other))
            return true;
        mover.flags2 &= ~mf2::skullFly;
        mover.mom = {};
        return false;
    }
    if ((other.type == mt::springShell || other.type == mt::yellowShell) && other.isAlive() &&
        canBeThrown(mover) && mover.isAlive())
        if (const auto verdict = landOnShell(game, other, mover))
            return verdict;
    if (mover.has(mf::missile))
        return strike(game, mover, other);
    if (other.has(mf::pushable) && canBeThrown(mover) && mover.top() > other.pos.z &&
        mover.pos.z < other.top())
        push(game, mover, other);
    if (other.has(mf::special) && canBeThrown(mover))
        touch(game, other, mover);
    else if (mover.has(mf::special) && canBeThrown(other))
        touch(game, mover, other);
    else
        return {};
    return true;
}

} // namespace

bool meet(Game& game, Mobj& other) {
    auto& mover = *game.probe.mover;
    if (&other == &mover || other.has(mf::noClipThing) ||
        !other.has(mf::solid | mf::special | mf::pain | mf::shootable | mf::spring) ||
        !overlaps(game.probe, other))
        return true;
    // A heap of one type has too many pairs to keep track of.
    if (mover.type != other.type && mover.isLevelWith(other) &&
        game.world.touches.begins(mover.self.id, other.self.id) && game.observer.onEvent)
        game.observer.onEvent(
            {"their boxes meet", game.blame(), Event::Kind::Contact, mover.self.id, other.self.id});
    if (const auto verdict = askScripts(game, mover, other))
        return *verdict;
    if (const auto verdict = harm(game, mover, other))
        return *verdict;
    if (other.isPlayer) {
        prick(game, mover, other, true);
        dropOnPlayer(game, mover, other);
    } else if (mover.isPlayer) {
        prick(game, other, mover, false);
    }
    if (mover.type == mt::fan && canBeThrown(other))
        blow(game, mover, other);
    if (other.type == mt::fan && canBeThrown(mover))
        blow(game, other, mover);
    if (other.type == mt::fan && mover.has(mf::pushable))
        return true;
    if (other.has(mf::spring) && canBeThrown(mover))
        return !(other.isLevelWith(mover) && useSpring(game, other, mover));
    if (mover.has(mf::hostile) && other.has(mf::hostile) && mover.isLevelWith(other))
        return false;
    if (mover.isPlayer && other.has(mf::monitor) && (!other.has(mf::solid) || isAttacking(game)))
        return breakMonitor(game, other, mover);
    const auto isSolid = [](const Mobj& object) { return object.has(mf::solid) && !object.has(mf::noClip); };
    const bool ignoresPlayer =
        mover.has(mf::spring) || mover.type == mt::spike || mover.type == mt::wallSpike;
    return !isSolid(mover) || !isSolid(other) || (other.isPlayer && ignoresPlayer) ||
           standOn(game.probe, mover, other);
}

} // namespace diorama::srb2
