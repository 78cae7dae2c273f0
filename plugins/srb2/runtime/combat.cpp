#include "plugins/srb2/runtime/combat.h"

#include "plugins/srb2/player/player.h"
#include "plugins/srb2/runtime/objects.h"
#include "plugins/srb2/runtime/physics.h"

#include <algorithm>

namespace diorama::srb2 {
namespace {

void creditPlayer(Game& game, Mobj& victim) {
    auto& player = game.world.player;
    const auto worth = game.info(victim).spawnhealth;
    if (victim.has(mf::monitor))
        victim.target = player.body;
    if (victim.has(mf::boss)) {
        player.score += 1000;
    } else if (victim.has(mf::enemy) && !victim.has(mf::missile) && worth != 0) {
        constexpr std::int32_t awards[] = {100, 200, 500, 1000, 10000};
        player.chain = (player.chain + worth) & 0xFF;
        const auto rank = player.chain == 0 || player.chain > 14 ? 4 : std::min(player.chain - 1, 3);
        player.score += awards[rank];
        if (auto* label = spawn(game, {victim.pos.x, victim.pos.y, victim.middle()}, mt::score))
            enterState(game, *label, game.type(mt::score).spawnstate + rank);
    }
}

void dieAsType(Game& game, Mobj& victim, Mobj* inflictor, Mobj* source) {
    switch (victim.type) {
    case mt::yellowShell: spawnFrom(game, victim, {}, mt::yellowSpring); break;
    case mt::crushstacean:
    case mt::banpyura:
        if (auto* claw = game.find(victim.tracer); claw && claw->isAlive()) {
            if (victim.type == mt::crushstacean)
                removeChain(game, game.find(claw->target));
            kill(game, *claw, inflictor, source);
        }
        break;
    case mt::eggShield:
        victim.mom.z = victim.rise(4 * victim.scale);
        victim.launch(victim.angle, 3 * victim.scale);
        victim.flags &= ~mf::noGravity;
        break;
    default: break;
    }
}

void burstDeton(Game& game, Mobj& deton) {
    struct Shard {
        std::int32_t spread, east, north, sound;
    };
    constexpr Shard shards[] = {
        {32, 1, 1, sfx::pop}, {64, 1, -1, sfx::dmpain}, {128, -1, 1, sfx::pop}, {96, -1, -1, sfx::cybdth}};
    blast(game, deton, &deton, 96 * fracUnit);
    for (const auto& shard : shards)
        if (auto* piece = spawn(game, deton.pos, mt::explode)) {
            setScale(*piece, deton.scale);
            piece->mom.x += shard.east * (game.randomByte() % shard.spread) * piece->scaled(fracUnit / 8);
            piece->mom.y += shard.north * (game.randomByte() % shard.spread) * piece->scaled(fracUnit / 8);
            game.sound(piece, shard.sound);
        }
}

bool isInBlast(Game& game, const Mobj& centre, const Mobj& victim, Fixed reach) {
    const auto distance =
        roughDistance(victim.pos + Point{0, 0, victim.height >> 1} - centre.pos) - victim.radius;
    const bool isOverhead = victim.floorz > centre.pos.z && centre.ceilingz < victim.pos.z;
    const bool isUnderfoot = victim.ceilingz < centre.pos.z && centre.floorz > victim.pos.z;
    return std::max(distance, 0) < reach && !isOverhead && !isUnderfoot && canSee(game, victim, centre);
}

Mobj* sendOff(Game& game, Mobj& missile, const Point& offset, Fixed fallbackSpeed) {
    const auto speed = missile.scaled(game.info(missile).speed);
    aim(missile, offset, speed ? speed : fallbackSpeed);
    return !missile.has(mf::missile) || releaseMissile(game, missile) ? &missile : nullptr;
}

} // namespace

bool damage(Game& game, Mobj& victim, Mobj* inflictor, Mobj* source, std::uint8_t type, std::int32_t amount) {
    if (!victim.isAlive())
        return false;
    const HookArguments hit{inflictor, source, amount, type};
    const auto verdict = game.hook(Hook::ShouldDamage, victim, hit).verdict;
    const bool isForced = verdict.value_or(false);
    if (victim.removed || (verdict && !isForced))
        return isForced;
    if (source && source->removed)
        source = nullptr;
    if (!isForced &&
        (!victim.has(mf::shootable) || (victim.has(mf::monitor) && !(source && source->isPlayer))))
        return false;
    const auto tellOfHit = [&] {
        if (game.observer.onEvent)
            game.observer.onEvent({fmt::format("{} is hit", game.definitions.typeNames.name(victim.type)),
                                   game.blame(), Event::Kind::Hit,
                                   inflictor ? std::optional(inflictor->self.id) : std::nullopt,
                                   victim.self.id});
    };
    if (victim.isPlayer) {
        const bool counts = hurtPlayer(game, hit, isForced);
        if (counts)
            tellOfHit();
        return counts;
    }
    if (victim.has2(mf2::skullFly))
        victim.mom = {};
    if (victim.has(mf::hostile) && victim.has2(mf2::fret) && !isForced)
        return false;
    tellOfHit();
    if (victim.has(mf::hostile) && (game.hook(Hook::MobjDamage, victim, hit).isTrue || victim.removed))
        return true;
    if (victim.has(mf::hostile) && victim.health > 1)
        victim.flags2 |= mf2::fret;
    victim.health = type & dmg::instaKill ? 0 : victim.health - amount;
    if (victim.health <= 0) {
        kill(game, victim, inflictor, source, type);
        return true;
    }
    enterState(game, victim, game.info(victim).painstate);
    if (victim.type == mt::hiveElemental)
        victim.extravalue1 += 3;
    victim.reactiontime = 0;
    if (source && source != &victim)
        victim.target = source->self;
    return !victim.removed;
}

void kill(Game& game, Mobj& victim, Mobj* inflictor, Mobj* source, std::uint8_t type) {
    if (victim.isPlayer) {
        hurtPlayer(game, {inflictor, source, 1, dmg::instaKill});
        return;
    }
    if (victim.has(mf::hostile))
        victim.mom = {};
    if (!victim.has(mf::monitor))
        victim.flags |= mf::ghostly;
    victim.flags &= ~(mf::shootable | mf::floats | mf::special);
    victim.flags2 &= ~(mf2::skullFly | mf2::nightsPull);
    victim.health = 0;
    if (game.hook(Hook::MobjDeath, victim, {inflictor, source, 0, type}).isTrue || victim.removed)
        return;
    if (source && source->isPlayer)
        creditPlayer(game, victim);
    dieAsType(game, victim, inflictor, source);
    enterState(game, victim, game.info(victim).deathstate);
}

void blast(Game& game, Mobj& centre, Mobj* source, Fixed reach, std::uint8_t type) {
    reach = centre.scaled(reach);
    const auto hit = [&](Mobj& victim) {
        if (&victim == &centre || (source && victim.type == source->type && !(type & dmg::canHurtSelf)))
            return true;
        if (auto* shield = victim.type == mt::eggGuard ? game.find(victim.tracer) : nullptr)
            kill(game, *shield, &centre, source);
        if (victim.has(mf::shootable) && !victim.has(mf::monitor) && isInBlast(game, centre, victim, reach))
            damage(game, victim, &centre, source, type);
        return true;
    };
    const auto cells = game.ground.cellsUnder(Box::around(centre.pos.x, centre.pos.y, reach));
    for (int x = cells.firstX; x <= cells.lastX; ++x)
        for (int y = cells.firstY; y <= cells.lastY; ++y)
            game.everyObjectIn(game.ground.cell(x, y), hit);
}

void explodeMissile(Game& game, Mobj& missile) {
    missile.mom = {};
    if (missile.has(mf::noClipThing) || missile.removed)
        return;
    if (missile.type == mt::deton)
        burstDeton(game, missile);
    missile.flags = (missile.flags & ~mf::missile) | mf::noGravity | mf::noClipThing;
    if (!missile.has2(mf2::debris))
        game.sound(&missile, game.info(missile).deathsound);
    enterState(game, missile, game.info(missile).deathstate);
}

bool releaseMissile(Game& game, Mobj& missile) {
    if (!missile.has(mf::grenadeBounce))
        missile.pos = missile.pos + Point{missile.mom.x >> 1, missile.mom.y >> 1, missile.mom.z >> 1};
    if (tryStep(game, missile, {}))
        return true;
    explodeMissile(game, missile);
    return false;
}

Mobj* loadMissile(Game& game, const Mobj& shooter, std::int32_t type, const Point& from) {
    const auto drop = shooter.flipped() ? shooter.scaled(game.type(type).height) : 0;
    auto* missile = spawn(game, {from.x, from.y, from.z - drop}, type);
    if (!missile)
        return nullptr;
    if (shooter.flipped())
        missile->flags2 |= mf2::objectFlip;
    setScale(*missile, shooter.scale);
    missile->target = shooter.self;
    return missile;
}

void aim(Mobj& object, const Point& offset, Fixed speed) {
    object.angle = angleOf(offset.x, offset.y);
    object.mom = along(object.angle, speed);
    object.mom.z = offset.z / std::max(quotient(roughDistance(offset.x, offset.y), speed), 1);
}

Mobj* fireMissile(Game& game, Mobj& shooter, std::int32_t type, const Point& from, const Point& at) {
    auto* missile = loadMissile(game, shooter, type, from);
    if (!missile)
        return nullptr;
    game.sound(missile, game.info(*missile).seesound);
    return sendOff(game, *missile, at - Point{from.x, from.y, missile->pos.z}, game.type(mt::rocket).speed);
}

Mobj* fireMissileAt(Game& game, Mobj& shooter, const Mobj& victim, std::int32_t type) {
    const auto z = shooter.type == mt::jettGunner ? shooter.above(shooter.units(4)) : shooter.middle();
    auto* missile = loadMissile(game, shooter, type, {shooter.pos.x, shooter.pos.y, z});
    if (!missile)
        return nullptr;
    game.sound(&shooter, game.info(*missile).seesound);
    const auto lead = type == mt::turretLaser || type == mt::energyBall ? 6 : 0;
    const auto at = victim.pos + Point{victim.mom.x * lead, victim.mom.y * lead, victim.mom.z * lead};
    return sendOff(game, *missile, at - Point{shooter.pos.x, shooter.pos.y, missile->pos.z},
                   missile->scaled(game.type(mt::turretLaser).speed));
}

} // namespace diorama::srb2
