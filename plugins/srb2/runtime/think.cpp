// One object's turn.
#include "plugins/srb2/runtime/think.h"

#include "plugins/srb2/actions/act.h"
#include "plugins/srb2/player/player.h"
#include "plugins/srb2/runtime/combat.h"
#include "plugins/srb2/runtime/physics.h"
#include "plugins/srb2/runtime/slope_physics.h"
#include "plugins/srb2/runtime/water.h"

#include <algorithm>

namespace diorama::srb2 {
namespace {

void growToScale(Mobj& object) {
    const auto before = object.height;
    const bool isInAir =
        object.has(mf::noClipHeight) || (object.pos.z > object.floorz && object.top() < object.ceilingz);
    const auto gap = object.destscale - object.scale;
    resize(object, magnitude(gap) < object.scalespeed
                       ? object.destscale
                       : object.scale + (gap > 0 ? object.scalespeed : -object.scalespeed));
    const auto growth = object.height - before;
    object.pos.z -= isInAir ? growth / 2 : object.flipped() ? growth : 0;
}

void fadeWithFuse(Mobj& object) {
    const auto level = 9 - (object.has2(mf2::bossNoTrap) ? 2 * object.fuse / 3 : object.fuse / 2);
    if (level > static_cast<std::int32_t>((object.frame & ff::transMask) >> ff::transShift))
        object.frame = (object.frame & ~ff::transMask) | static_cast<std::uint32_t>(level) << ff::transShift;
}

/// A piece of a hoop that has been flown through closes in, then flies out.
void thinkAsHoop(Game& game, Mobj& piece) {
    if (const auto* centre = game.find(piece.target); centre && piece.fuse > 1) {
        const auto offset = circlePoint(fineAngle(piece.movedir * quotient(8192, piece.extravalue1)),
                                        piece.fuse * piece.extravalue2, degreesToAngle(centre->movedir),
                                        degreesToAngle(centre->movecount));
        game.place(piece, centre->pos + offset + Point{0, 0, centre->height / 2 - piece.height / 2});
    } else if (piece.fuse == 1) {
        piece.movecount = 1;
    }
    piece.fuse += piece.movecount ? 1 : -1;
    if (piece.movecount && piece.fuse > 32)
        remove(game, piece);
}

/// False if the turn ends.
bool thinkAsSceneryType(Game& game, Mobj& object) {
    const auto& info = game.info(object);
    if (object.type == mt::hoop) {
        thinkAsHoop(game, object);
        return false;
    }
    if (object.type == mt::nightSparkle) {
        advanceState(game, object);
        game.place(object, object.pos + object.mom);
        return false;
    }
    const bool isRubble = (mt::rockCrumble1 <= object.type && object.type <= mt::rockCrumble16) ||
                          object.type == mt::woodDebris || object.type == mt::brickDebris;
    if (isRubble && object.isOnGround() && object.state != info.deathstate) {
        enterState(game, object, info.deathstate);
        return false;
    }
    if (object.type == mt::overlay) {
        if (!game.find(object.target))
            remove(game, object);
    } else if (isFlickyCentre(object)) {
        auto* flicky = game.find(object.tracer);
        if (flicky && object.has(mf::noClipThing) && object.has(mf::grenadeBounce) && flicky->isOnGround())
            flicky->mom.z = 7 * fracUnit * flicky->up();
    } else if (!isRubble && object.fuse && --object.fuse == 0) {
        if (!game.hook(Hook::MobjFuse, object).isTrue)
            remove(game, object);
        return false;
    }
    return !object.removed;
}

void thinkAsScenery(Game& game, Mobj& object) {
    if (!thinkAsSceneryType(game, object))
        return;
    if (object.has(mf::boxIcon)) {
        const auto& info = game.info(object);
        const auto risen = object.flipped() ? object.ceilingz - object.top() : object.pos.z - object.floorz;
        object.mom.z = risen < object.scaled(info.damage) ? object.scaled(info.speed) * object.up() : 0;
    }
    if (const auto before = object.pos; object.isMovingLevel()) {
        driftLevel(game, object);
        applyFriction(object, before);
    }
    if (!needsUprightMove(object)) {
        object.eflags &= ~mfe::justHitFloor;
    } else if (!object.removed && moveSceneryUpright(game, object)) {
        refreshHeights(game, object);
    }
    advanceState(game, object);
}

void attract(Act a) {
    if (!a.runsInLua("A_AttractChase"))
        attractChase(a);
}

void thinkAsRing(Game& game, Mobj& ring) {
    if (ring.isMovingLevel())
        driftLevel(game, ring);
    if (ring.mom.z != 0 && !ring.removed) {
        meetSlabs(game.ground, ring);
        ring.pos.z += ring.mom.z;
        if (!ring.has(mf::noClipHeight) && (ring.pos.z <= ring.floorz || ring.top() > ring.ceilingz)) {
            ring.pos.z = ring.pos.z <= ring.floorz ? ring.floorz : ring.ceilingz - ring.height;
            ring.mom.z = 0;
        }
        checkPosition(game, ring, ring.pos.x, ring.pos.y);
    }
    advanceState(game, ring);
    if (ring.type != mt::bombSphere)
        attract({game, ring});
}

void endFlashing(const Game& game, Mobj& object) {
    if (object.tics == 1 && game.state(object.state).nextstate == game.info(object).spawnstate)
        object.flags2 &= ~mf2::fret;
}

void flee(Game& game, Mobj& boss) {
    const auto* goal = game.find(boss.target);
    if (boss.extravalue1 == 0) {
        if (goal)
            boss.launch(boss.angle, boss.units(12));
    } else if (--boss.extravalue1 != 0) {
        boss.angle += static_cast<Angle>(boss.movedir);
    } else if (goal) {
        boss.mom.z = fixedMul(fixedDiv(goal->pos.z - boss.pos.z, boss.rangeTo(*goal)), 2 * boss.scale);
        boss.angle = boss.angleTo(*goal);
    } else {
        boss.mom.z = 8 * boss.scale;
    }
}

void thinkAsBoss(Game& game, Mobj& boss) {
    const auto& info = game.info(boss);
    if (boss.has2(mf2::skullFly))
        spawnGhost(game, boss);
    endFlashing(game, boss);
    if (const auto* target = game.find(boss.target); target && target->has(mf::shootable)) {
        if (boss.state == info.meleestate || (boss.state == info.missilestate && boss.health > info.damage))
            boss.angle = boss.angleTo(*target);
    } else if (boss.isAlive()) {
        boss.lastlook = (boss.lastlook < 0 ? game.randomByte() : boss.lastlook) % 32;
        if (game.player().isAlive() && canSee(game, boss, game.player())) {
            boss.lastlook = 0;
            boss.target = game.player().self;
            game.sound(&boss, info.seesound);
        }
    }
}

void thinkAsArrow(Game& game, Mobj& arrow) {
    if (!arrow.has(mf::missile)) {
        arrow.flags2 ^= mf2::dontDraw;
        return;
    }
    const auto pitch =
        static_cast<std::int32_t>(angleOf(roughDistance(arrow.mom.x, arrow.mom.y), arrow.mom.z));
    constexpr auto steep = static_cast<std::int32_t>(2 * angle10);
    arrow.frame = pitch > steep ? 2 : pitch < -steep ? 0 : 1;
    if (!arrow.extravalue1 && arrow.mom.z < 0) {
        arrow.extravalue1 = 1;
        game.sound(&arrow, game.info(arrow).activesound);
    }
    if (auto* dust = game.world.leveltime & 1 ? spawnFrom(game, arrow, {}, mt::particle) : nullptr) {
        dust->tics = 18;
        dust->destscale = fracUnit / 32;
        dust->scalespeed = fracUnit / 16;
    }
}

/// False if the turn ends.
bool thinkAsLivingType(Game& game, Mobj& object) {
    if (object.has(mf::enemy))
        endFlashing(game, object);
    const auto* target = game.find(object.target);
    switch (object.type) {
    case mt::ring:
    case mt::redTeamRing:
    case mt::blueTeamRing:
    case mt::coin:
    case mt::blueSphere:
    case mt::bombSphere:
    case mt::nightsChip:
    case mt::nightsStar: thinkAsRing(game, object); return false;
    case mt::bossFlyPoint: return false;
    case mt::arrow: thinkAsArrow(game, object); break;
    case mt::wallSpikeBase:
        if (target)
            object.frame = (object.frame & ~ff::frameMask) | (target->frame & ff::frameMask);
        else
            remove(game, object);
        break;
    case mt::flame:
        if (object.has2(mf2::bossNoTrap) && target)
            object.pos.z = target->mom.z + (object.flipped() ? target->pos.z : target->top());
        else if (object.has2(mf2::bossNoTrap))
            remove(game, object);
        break;
    case mt::spincushion:
        if (target && st::spincushionAim1 <= object.state && object.state <= st::spincushionAim5)
            object.angle = object.angleTo(*target);
        break;
    case mt::spinDust:
        object.mom = {fixedMul(object.mom.x, 3 * fracUnit / 4), fixedMul(object.mom.y, 3 * fracUnit / 4),
                      object.mom.z};
        break;
    case mt::skim: floatOnWater(game, object); break;
    default:
        if (isBouncy(object)) {
            attract({game, object});
            break;
        }
        checkWater(game, object);
        return !quench(game, object);
    }
    return true;
}

/// False if the turn ends.
bool thinkByKind(Game& game, Mobj& object) {
    if (isPushable(game, object)) {
        checkWater(game, object);
        if (object.has(mf::pushable) && !object.isMovingLevel())
            tryStep(game, object, {});
        return !quench(game, object);
    }
    if (object.has(mf::boss)) {
        if (!game.hook(Hook::BossThinker, object).isTrue && !object.removed)
            thinkAsBoss(game, object);
        if (object.has2(mf2::bossFlee))
            flee(game, object);
    } else if (object.isAlive()) {
        return thinkAsLivingType(game, object);
    } else if (object.type == mt::eggShield) {
        object.flags2 ^= mf2::dontDraw;
    } else if (object.type == mt::blueSphere) {
        const auto left = (object.tics >> 2) + 1;
        object.frame = static_cast<std::uint32_t>(left > 0 && left <= 6 ? 10 - left : 6) << ff::transShift;
    }
    return true;
}

void keepFiring(Game& game, Mobj& turret) {
    const auto* target = game.find(turret.target);
    if (!target || !turret.isAlive())
        return;
    turret.angle = turret.angleTo(*target);
    if (auto* missile =
            game.world.leveltime & 1 ? fireMissileAt(game, turret, *target, turret.extravalue1) : nullptr) {
        missile->flags2 |= turret.flags2 & mf2::superFire;
        game.sound(missile, game.info(turret).attacksound);
    }
}

void endFuse(Game& game, Mobj& object) {
    if (game.hook(Hook::MobjFuse, object).isTrue || object.removed)
        return;
    const auto& info = game.info(object);
    if (static_cast<std::uint32_t>(info.flags) & mf::monitor) {
        if (auto* fresh = spawn(game, object.pos, object.type))
            fresh->flags2 = object.flags2;
        remove(game, object);
    } else if (object.type == mt::spike || object.type == mt::wallSpike) {
        enterState(game, object, game.state(object.state).nextstate);
        object.fuse = game.spawnpoint(object) ? game.argument(object, 0) : info.speed;
    } else {
        enterState(game, object, info.xdeathstate);
    }
}

void moveAndAnimate(Game& game, Mobj& object) {
    const bool hasMoved = (object.isMovingLevel() || object.has2(mf2::skullFly)) && moveLevel(game, object);
    if (!needsUprightMove(object))
        object.eflags &= ~mfe::justHitFloor;
    else if (object.removed || !moveUpright(game, object))
        return;
    else if (hasMoved)
        checkPositionAfterMove(game, object);
    else
        checkPosition(game, object, object.pos.x, object.pos.y);
    if (isBouncy(object)) {
        tryStep(game, object, {});
        if (object.slope != none)
            rollDownhill(game, object, gravityOn(game, object));
    }
    const bool isCrushed = object.ceilingz - object.floorz < object.height && object.has(mf::shootable) &&
                           !object.has(mf::noClipHeight);
    if (object.has(mf::hostile) && object.isAlive() && (isCrushed || isInDeathPit(game, object)))
        kill(game, object, nullptr, nullptr, isInDeathPit(game, object) ? dmg::deathPit : dmg::crushed);
    else
        advanceState(game, object);
}

void think(Game& game, Mobj& object) {
    game.thinker = &object;
    game.actingState = 0;
    game.probe.support = game.probe.obstacle = nullptr;
    object.eflags &= ~mfe::sprung;
    if (object.scale != object.destscale)
        growToScale(object);
    if (object.isPlayer)
        return takePlayerTurn(game);
    if ((object.type == mt::ghost || object.type == mt::thok) && object.fuse > 0)
        fadeWithFuse(object);
    if (game.hook(Hook::MobjThinker, object).isTrue || object.removed)
        return;
    if (object.has(mf::scenery))
        return thinkAsScenery(game, object);
    if (!thinkByKind(game, object) || object.removed)
        return;
    if (object.has2(mf2::firing))
        keepFiring(game, object);
    if (object.has(mf::ambient)) {
        if (object.health != 0 && game.world.leveltime % object.health == 0)
            game.sound(&object, object.threshold);
        return;
    }
    if (object.fuse && --object.fuse == 0)
        endFuse(game, object);
    if (!object.removed)
        moveAndAnimate(game, object);
}

void followOwner(Game& game, Mobj& overlay) {
    const auto* owner = game.find(overlay.target);
    if (!owner)
        return;
    const auto& state = game.state(overlay.state);
    setBits(overlay.eflags, mfe::verticalFlip, owner->flipped());
    overlay.scale = overlay.destscale = owner->scale;
    overlay.angle = owner->angle + static_cast<Angle>(overlay.movedir);
    overlay.radius = owner->radius;
    overlay.height = owner->height;
    const auto rise = static_cast<std::uint32_t>(state.frame) & ff::animate ? 0 : overlay.units(state.var2);
    game.place(overlay, {owner->pos.x, owner->pos.y, owner->above(rise, overlay.height)});
}

} // namespace

void playTic(Game& game, Clock clock) {
    game.thinker = nullptr;
    game.hook(Hook::PreThinkFrame);
    game.hook(Hook::PlayerThink);
    game.forEachThinker([&](Mobj& object) {
        if (!object.has(mf::noThink))
            think(game, object);
    });
    game.thinker = nullptr;
    game.actingState = 0;
    game.hook(Hook::ThinkFrame);
    if (game.world.overlayCount > 0)
        game.forEachThinker([&](Mobj& object) {
            if (object.type == mt::overlay)
                followOwner(game, object);
        });
    game.world.leveltime += clock == Clock::Runs;
    game.hook(Hook::PostThinkFrame);
    game.probe = {};
    game.sweep();
}

} // namespace diorama::srb2
