// What an MF_SPECIAL object does when it is touched: a fight, a pickup, or something of its own.
#include "plugins/srb2/player/player.h"
#include "plugins/srb2/runtime/combat.h"
#include "plugins/srb2/runtime/objects.h"

#include <algorithm>

namespace diorama::srb2 {
namespace {

void fight(Game& game, Mobj& enemy, Mobj& body) {
    const bool isOnSpines = enemy.type == mt::spincushion && (body.pos.z - enemy.middle()) * body.up() > 0;
    if (isOnSpines && damage(game, body, &enemy, &enemy, dmg::spike))
        return;
    if (!isAttacking(game)) {
        damage(game, body, &enemy, &enemy);
        return;
    }
    if (body.mom.z * body.up() < 0)
        body.mom.z = -body.mom.z;
    if (game.info(enemy).spawnhealth > 1)
        body.mom = {-body.mom.x, -body.mom.y, body.mom.z};
    damage(game, enemy, &body, &body);
}

void passStarPost(Game& game, const Mobj& post, Mobj& body) {
    auto& player = game.world.player;
    if (post.health <= player.starpost)
        return;
    player.starpost = post.health;
    const auto& spot = game.argument(post, 1) ? post.pos : body.pos;
    player.checkpoint = {spot.x, spot.y, post.pos.z};
    player.checkpointAngle = post.angle;
    const auto& info = game.info(post);
    game.sound(&body, info.painsound);
    game.forEachThinker([&](Mobj& other) {
        if (other.type == mt::starPost && other.health <= player.starpost)
            enterState(game, other, other.health == player.starpost ? info.painstate : info.seestate);
    });
}

void passHoop(Game& game, std::int32_t origin, Mobj& body) {
    std::int32_t pieces = 0;
    for (const auto offset : objectOffsets(game.arena)) {
        auto& part = game.arena.at<Mobj>(offset);
        const auto* centre = game.find(part.target);
        if (part.origin == origin && part.type == mt::hoopCollide) {
            remove(game, part);
        } else if (part.origin == origin && part.type == mt::hoop && centre) {
            part.fuse = 11;
            part.movedir = pieces++;
            part.extravalue1 = centre->extravalue1;
            part.extravalue2 = centre->extravalue2;
        }
    }
    game.sound(&body, sfx::hoop1);
}

/// True if the shield was hit from behind, and breaks.
bool hitShield(Game& game, const Mobj& shield, Mobj& body) {
    if (angleBetween(shield.angleTo(body), shield.angle) > angle90) {
        body.mom = {-body.mom.x / 2, -body.mom.y / 2, -body.mom.z};
        return true;
    }
    body.launch(shield.angle, std::max(roughDistance(body.mom.x, body.mom.y), shield.scale));
    body.mom.z = -body.mom.z;
    game.sound(&body, game.info(shield).painsound);
    if (auto* guard = game.find(shield.target))
        guard->extravalue1 = -game.info(*guard).speed;
    return false;
}

/// True if that uses it up.
bool collect(Game& game, Mobj& item, Mobj& body) {
    const bool isReeling = game.world.player.flashingTics > 3 * ticRate * 3 / 4;
    switch (item.type) {
    case mt::ring:
    case mt::flingRing:
    case mt::coin:
    case mt::flingCoin:
    case mt::nightsStar:
        if (isReeling)
            return false;
        giveRings(game, 1);
        break;
    case mt::blueSphere:
    case mt::flingBlueSphere: {
        const auto tics = game.state(game.info(item).deathstate).tics;
        item.destscale = 2 * item.scale;
        item.scalespeed = tics > 0 ? 2 * fracUnit / tics : 4 * fracUnit / 5;
        break;
    }
    case mt::nightsChip:
    case mt::flingNightsChip: break;
    case mt::bombSphere: damage(game, body, &item, &item); break;
    case mt::starPost: passStarPost(game, item, body); return false;
    case mt::hoopCollide: passHoop(game, item.origin, body); return false;
    case mt::eggShield: return hitShield(game, item, body);
    default:
        // The stock items that have logic of their own are mostly not pickups.
        if (static_cast<std::size_t>(item.type) < game.build.lacksLogic.size() &&
            game.build.lacksLogic[static_cast<std::size_t>(item.type)])
            return false;
        item.target = body.self;
        return true;
    }
    item.mom = {};
    return true;
}

} // namespace

void touch(Game& game, Mobj& item, Mobj& toucher) {
    const bool reaches = toucher.pos.z + std::min(toucher.mom.z, 0) <= item.top() &&
                         toucher.top() + std::max(toucher.mom.z, 0) >= item.pos.z;
    if (!reaches || !toucher.isAlive() || !item.isAlive() || (item.has(mf::hostile) && item.has2(mf2::fret)))
        return;
    if (toucher.isPlayer && (game.hook(Hook::TouchSpecial, item, {&toucher}).isTrue || item.removed))
        return;
    if (item.type == mt::steam && item.state == st::steam1) {
        toucher.eflags |= mfe::sprung;
        toucher.mom.z = item.up() * fixedMul(game.info(item).mass, fixedSqrt(item.scaled(toucher.scale)));
    }
    if (!toucher.isPlayer || item.type == mt::steam)
        return;
    if (item.has(mf::hostile) && !item.has(mf::missile)) {
        fight(game, item, toucher);
    } else if (item.has(mf::fire)) {
        damage(game, toucher, &item, &item, dmg::fire);
    } else if (collect(game, item, toucher)) {
        game.sound(&toucher, game.info(item).deathsound);
        kill(game, item, nullptr, &toucher);
    }
}

} // namespace diorama::srb2
