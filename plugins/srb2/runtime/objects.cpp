#include "plugins/srb2/runtime/objects.h"

#include "plugins/srb2/actions/act.h"
#include "plugins/srb2/runtime/debugging.h"
#include "plugins/srb2/runtime/gaps.h"
#include "plugins/srb2/runtime/spawn_pose.h"
#include "plugins/srb2/runtime/things.h"

#include <algorithm>
#include <utility>

namespace diorama::srb2 {
namespace {

void startAnimation(Game& game, Mobj& object, const StateInfo& state) {
    const auto extraFrames = state.var1;
    const auto ticsEach = state.var2;
    object.animationTics = 0;
    if (!(object.frame & ff::animate))
        return;
    if (extraFrames <= 0 || ticsEach == 0) {
        object.frame &= ~ff::animate;
        return;
    }
    auto frames = 0;
    auto elapsed = 0;
    if (object.frame & ff::globalAnim) {
        // The two hidden tics count, once the clock has started.
        const auto clock = game.world.leveltime ? game.world.leveltime + 2 : 0;
        frames = clock / ticsEach % (extraFrames + 1);
        elapsed = clock % ticsEach;
    } else if (object.frame & ff::randomAnim) {
        frames = game.randomKey(extraFrames + 1);
        elapsed = game.randomKey(ticsEach);
    }
    object.frame += static_cast<std::uint32_t>(frames);
    object.animationTics = (ticsEach - elapsed) & 0xFFFF;
}

void takeState(Game& game, Mobj& object, std::int32_t number) {
    const auto& state = game.state(number);
    object.state = number;
    object.tics = state.tics;
    object.sprite = state.sprite;
    object.frame = static_cast<std::uint32_t>(state.frame);
    startAnimation(game, object, state);
}

void switchState(Game& game, Mobj& object, std::int32_t state) {
    if (state == 0)
        remove(game, object);
    else if (!object.isPlayer)
        takeState(game, object, state);
}

void act(Game& game, Mobj& object, std::int32_t state, std::int32_t var1, std::int32_t var2) {
    const auto number = game.state(state).action;
    if (number == 0 || object.removed)
        return;
    game.actingState = state;
    const Game::Nested nested(game);
    if (!(game.scripts && game.scripts->actForState(object, state, var1, var2)) &&
        !runStockAction(game, object, number, var1, var2))
        warnOfAction(game, state, game.blame());
}

void act(Game& game, Mobj& object, std::int32_t state) {
    const auto& info = game.state(state);
    act(game, object, state, info.var1, info.var2);
}

} // namespace

Mobj* spawn(Game& game, const Point& position, std::int32_t type) {
    if (type == 0)
        return nullptr;
    const Game::Nested nested(game);
    const auto& info = game.type(type);
    auto& object = game.allocate();
    object.type = type;
    object.radius = info.radius;
    object.height = info.height;
    object.flags = static_cast<std::uint32_t>(info.flags);
    object.health = info.spawnhealth ? info.spawnhealth : 1;
    object.reactiontime = info.reactiontime;
    object.thinks = !object.has(mf::noThink);
    object.spawner = game.thinker ? game.thinker->self.id + 1 : 0;
    if (!game.thinker && !(game.scripts && game.scripts->place().file))
        game.thinker = &object;
    if (std::exchange(game.spawnsPlayer, false)) {
        object.isPlayer = true;
        game.world.player.body = object.self;
    }
    takeState(game, object, info.spawnstate);
    game.place(object, position);
    const auto heights = game.ground.heights(object.sector, position.x, position.y);
    object.floorz = heights.floor;
    object.ceilingz = heights.ceiling;
    if (position.z == onFloor || position.z == onCeiling) {
        const auto clearance = type == mt::unidus ? info.mass : 0;
        object.pos.z =
            position.z == onFloor ? heights.floor + clearance : heights.ceiling - object.height - clearance;
        setBits(object.eflags, mfe::onGround, clearance == 0);
    }
    setBits(object.flags2, mf2::dontRespawn, object.has(mf::monitor));
    game.world.overlayCount += type == mt::overlay;
    warnOfType(game, type);
    if (!game.hook(Hook::MobjSpawn, object).isTrue && !object.removed)
        setUpType(game, object);
    if (object.removed)
        return nullptr;
    const DebuggedState debugged(game, object, info.spawnstate);
    if (object.has(mf::runSpawnFunc) && game.waitingSpawns)
        game.waitingSpawns->push_back(object.self);
    else if (object.has(mf::runSpawnFunc))
        act(game, object, info.spawnstate);
    debugged.finish();
    return object.removed ? nullptr : &object;
}

Mobj* spawnFrom(Game& game, const Mobj& parent, const Point& offset, std::int32_t type) {
    const Point scaled{parent.scaled(offset.x), parent.scaled(offset.y), parent.scaled(offset.z)};
    auto* child = spawn(game, parent.pos + scaled, type);
    if (!child)
        return nullptr;
    if (parent.flipped()) {
        child->setFlipped(true);
        child->pos.z = parent.above(scaled.z, parent.scaled(game.type(type).height));
    }
    resize(*child, parent.scale);
    child->destscale = parent.destscale;
    return child;
}

Mobj* spawnGhost(Game& game, const Mobj& of) {
    auto* ghost = spawn(game, of.pos, mt::ghost);
    if (!ghost)
        return nullptr;
    ghost->target = of.self;
    setScale(*ghost, of.scale);
    ghost->pos.z = of.above(0, ghost->height);
    ghost->eflags |= of.eflags & mfe::verticalFlip;
    ghost->flags2 |= of.flags2 & mf2::objectFlip;
    ghost->color = of.color;
    ghost->colorized = of.colorized;
    ghost->angle = of.angle;
    ghost->spriteroll = of.spriteroll;
    ghost->sprite = of.sprite;
    ghost->frame = (of.frame & ~ff::transMask) | 5 << ff::transShift;
    ghost->tics = -1;
    ghost->fuse = game.info(*ghost).damage;
    return ghost;
}

void spawnOverlay(Game& game, const Mobj& owner, std::int32_t state) {
    if (auto* overlay = spawnFrom(game, owner, {}, mt::overlay)) {
        overlay->target = owner.self;
        enterState(game, *overlay, state);
    }
}

void remove(Game& game, Mobj& object) {
    if (object.removed || object.isPlayer || std::exchange(object.isGoing, true))
        return;
    game.hook(Hook::MobjRemoved, object);
    object.removed = true;
    object.customFields = 0;
    object.health = 0;
    if (auto* next = game.find(object.hnext))
        next->hprev = object.hprev;
    if (auto* previous = game.find(object.hprev))
        previous->hnext = object.hnext;
    object.target = object.tracer = object.hnext = object.hprev = {};
    game.unlist(object);
    ++game.world.removedCount;
    game.world.overlayCount -= object.type == mt::overlay;
}

void removeChain(Game& game, Mobj* first) {
    for (auto* link = first; link && !link->isPlayer && !link->isGoing;) {
        const auto next = link->target;
        remove(game, *link);
        link = game.find(next);
    }
}

void enterState(Game& game, Mobj& object, std::int32_t state) {
    if (object.removed || object.isPlayer)
        return;
    std::vector<std::int32_t> passed;
    do {
        const DebuggedState debugged(game, object, state);
        switchState(game, object, state);
        act(game, object, state);
        debugged.finish();
        if (object.removed || object.tics != 0)
            return;
        passed.push_back(state);
        game.spend(passed.size());
        state = game.state(state).nextstate;
    } while (std::ranges::find(passed, state) == passed.end());
}

void showState(Game& game, Mobj& object, std::int32_t state) {
    const DebuggedState debugged(game, object, state);
    switchState(game, object, state);
    debugged.finish();
}

void advanceState(Game& game, Mobj& object) {
    if (object.frame & ff::animate && (object.animationTics = (object.animationTics - 1) & 0xFFFF) == 0) {
        const auto& state = game.state(object.state);
        const auto first = static_cast<std::uint32_t>(state.frame) & ff::frameMask;
        object.animationTics = state.var2 & 0xFFFF;
        if ((++object.frame & ff::frameMask) - first > static_cast<std::uint32_t>(state.var1))
            object.frame = (object.frame & ~ff::frameMask) | first;
    }
    if (object.tics != -1 && --object.tics == 0)
        enterState(game, object, game.state(object.state).nextstate);
}

void runAction(Game& game, Mobj& object, std::int32_t state) {
    const auto& info = game.state(state);
    runAction(game, object, state, info.var1, info.var2);
}

void runAction(Game& game, Mobj& object, std::int32_t state, std::int32_t var1, std::int32_t var2) {
    const DebuggedState debugged(game, object, state);
    act(game, object, state, var1, var2);
    debugged.finish();
}

bool runStockAction(Game& game, Mobj& object, std::int32_t action, std::int32_t var1, std::int32_t var2) {
    const auto run = game.build.actions[static_cast<std::size_t>(action)];
    if (run)
        run({game, object, var1, var2});
    return run != nullptr;
}

void resize(Mobj& object, Fixed scale) {
    object.radius = fixedMul(fixedDiv(object.radius, object.scale), scale);
    object.height = fixedMul(fixedDiv(object.height, object.scale), scale);
    object.scale = scale;
}

void setScale(Mobj& object, Fixed scale) {
    resize(object, scale);
    object.destscale = scale;
}

void setFlags(Game& game, Mobj& object, std::uint32_t flags) {
    const auto changed = object.flags ^ flags;
    object.flags = flags;
    if (changed & (mf::noBlockmap | mf::noSector))
        game.relist(object);
}

} // namespace diorama::srb2
