#include "plugins/srb2/runtime/things.h"

#include "plugins/srb2/player/player.h"
#include "plugins/srb2/runtime/objects.h"
#include "plugins/srb2/runtime/spawn_pose.h"
#include "plugins/srb2/runtime/think.h"

namespace diorama::srb2 {
namespace {

/// A type that a Thing's argument turns into an ambusher; empty for the others.
std::optional<std::size_t> ambushArgument(const Mobj& object, const TypeInfo& info) {
    switch (object.type) {
    case mt::goldBuzz:
    case mt::redBuzz:
    case mt::jettBomber:
    case mt::jettGunner:
    case mt::roboHood:
    case mt::crushstacean:
    case mt::banpyura:
    case mt::bumblebore:
    case mt::cacolantern:
    case mt::pian:
    case mt::steam:
    case mt::bubbles:
    case mt::balloon: return 0;
    case mt::eggGuard: return 1;
    default:
        return object.has(mf::spring) && info.painchance == 3 ? std::optional<std::size_t>(0) : std::nullopt;
    }
}

void addCorona(Game& game, Mobj& flame, std::int32_t height, std::int32_t size) {
    if (auto* corona = spawnFrom(game, flame, {0, 0, toFixed(height)}, mt::particle)) {
        corona->sprite = spr::flam;
        corona->frame = ff::fullBright | 9 << ff::transShift | 12;
        corona->tics = -1;
        setScale(*corona, size * flame.scale);
    }
}

Mobj* addPart(Game& game, const Mobj& whole, std::int32_t type, const Point& offset, Angle angle) {
    auto* part = spawnFrom(game, whole, offset, type);
    if (part)
        part->angle = angle;
    return part;
}

/// Trees, banners and flames are made of several objects.
void setUpScenery(Game& game, Mobj& object, const Thing& thing) {
    const auto angle = degreesToAngle(thing.angle);
    const auto option = thing.args[0];
    switch (object.type) {
    case mt::thzTree: {
        const auto turn = degreesToAngle(thing.angle % 113);
        addPart(game, object, mt::thzTreeBranch, {fracUnit, 0}, turn + angle45 / 2);
        addPart(game, object, mt::thzTreeBranch, {0, fracUnit}, turn + angle180 - angle45 / 2);
        addPart(game, object, mt::thzTreeBranch, {-fracUnit, 0}, turn + angle270);
        break;
    }
    case mt::sszTree:
    case mt::sszTree2:
        for (int branch = 0; branch < 5; ++branch)
            addPart(game, object, object.type == mt::sszTree ? mt::sszTreeBranch : mt::sszTree2Branch, {},
                    degreesToAngle(72 * branch));
        break;
    case mt::hhzTreeTop:
        for (const auto side : {0u, angle90, angle180, angle270})
            if (auto* leaf =
                    addPart(game, object, mt::hhzTreePart, along(side, fracUnit), angle % angle90 + side))
                enterState(game, *leaf, game.info(*leaf).seestate);
        break;
    case mt::bigFern:
        for (Angle leaf = 0; leaf < 8; ++leaf)
            addPart(game, object, mt::bigFernLeaf, along(angle + leaf * angle45, fracUnit),
                    angle + leaf * angle45);
        break;
    case mt::cezPole1:
    case mt::cezPole2:
        addPart(game, object, object.type == mt::cezPole1 ? mt::cezBanner1 : mt::cezBanner2,
                along(angle, 4 * fracUnit), angle + angle90);
        break;
    case mt::flameHolder:
        if (auto* flame = option & 1 ? nullptr : spawnFrom(game, object, {0, 0, object.height}, mt::flame)) {
            flame->target = object.self;
            flame->flags2 |= mf2::bossNoTrap;
            if (option & 2)
                addCorona(game, *flame, 20, 3);
        }
        break;
    case mt::flame:
    case mt::candle:
    case mt::candlePricket:
        if (option)
            addCorona(game, object,
                      object.type == mt::flame    ? 20
                      : object.type == mt::candle ? 42
                                                  : 176,
                      object.type == mt::flame ? 3 : 1);
        break;
    case mt::torchFlower:
        object.target = refTo(spawnFrom(game, object, {0, 0, 46 * fracUnit}, mt::flame));
        break;
    case mt::jacko1:
    case mt::jacko2:
    case mt::jacko3:
        if (!option)
            spawnOverlay(game, object, game.info(object).raisestate);
        break;
    case mt::dszStalagmite:
    case mt::dsz2Stalagmite:
    case mt::kelp:
        if (option)
            setScale(object, 2 * object.scale);
        break;
    case mt::eggStatue:
        object.colorized = thing.args[1] != 0;
        object.color = object.colorized ? skincolor::gold : 0;
        break;
    default: break;
    }
}

void setUpSpike(Game& game, Mobj& spike, const Thing& thing) {
    const bool isOnWall = spike.type == mt::wallSpike;
    if (thing.args[0]) {
        spike.flags &= ~mf::scenery;
        spike.fuse = thing.args[1];
    }
    if (thing.args[2] & 1)
        enterState(game, spike, game.info(spike).meleestate);
    if (!(thing.args[2] & 2))
        setFlags(game, spike,
                 (spike.flags | mf::solid) &
                     ~(mf::noBlockmap | mf::noClipHeight | (isOnWall ? 0 : mf::noGravity)));
    const auto angle = degreesToAngle(thing.angle);
    if (auto* base =
            isOnWall ? spawn(game, spike.pos - along(angle, spike.radius - spike.scale), mt::wallSpikeBase)
                     : nullptr) {
        base->angle = angle + angle90;
        setScale(*base, spike.scale);
        base->target = spike.self;
        spike.tracer = base->self;
    }
}

void setUpByType(Game& game, Mobj& object, const Thing& thing) {
    const auto& args = thing.args;
    switch (object.type) {
    case mt::spike:
    case mt::wallSpike: setUpSpike(game, object, thing); break;
    case mt::starPost: object.health = args[0] + 1; break;
    case mt::popUpTurret: object.threshold = args[0] ? args[0] : 2 * ticRate - 1; break;
    case mt::hiveElemental: object.extravalue1 = args[0] ? args[0] : object.extravalue1; break;
    case mt::waterDrip: object.tics = 3 * ticRate + args[0]; break;
    case mt::glaregoyle:
    case mt::glaregoyleUp:
    case mt::glaregoyleDown:
    case mt::glaregoyleLong: object.tics += args[1]; break;
    case mt::balloon:
        object.color = game.definitions.constant(thing.stringArgs[0]).value_or(object.color);
        break;
    case mt::fan:
        object.flags |= args[1] & 1 ? mf::noSector : 0;
        object.flags2 |= args[1] & 2 ? mf2::ambush : 0;
        object.health = args[0] ? args[0] : fixedMul(object.ceilingz - object.floorz, 3 * fracUnit / 4) >> 16;
        break;
    case mt::ambient:
        object.threshold = game.definitions.constant(thing.stringArgs[0]).value_or(0);
        object.health = args[0] ? args[0] : ticRate;
        break;
    default: setUpScenery(game, object, thing);
    }
}

void setUpByFlags(const TypeInfo& info, Mobj& object, const Thing& thing) {
    const auto& args = thing.args;
    if (const auto index = ambushArgument(object, info); index && args[*index])
        object.flags2 |= mf2::ambush;
    if (object.has(mf::boss) && args[1])
        object.flags2 |= mf2::bossNoTrap;
    if (object.has(mf::nightsItem)) {
        object.flags2 |= args[0] & 1 ? mf2::strongBox : 0;
        if (args[0] & 2)
            object.flags = (object.flags | mf::special) & ~mf::nightsItem;
    }
    if (object.has(mf::pushable)) {
        object.flags2 |= args[0] == 1 ? mf2::slidePush : args[0] == 3 ? mf2::classicPush : 0;
        object.flags |= args[0] == 1 ? mf::bounce : 0;
        setBits(object.flags, mf::pushable, args[0] != 2);
    }
    if (object.has(mf::monitor) && info.speed != 0)
        object.flags2 |= args[1] == 1 ? mf2::ambush : args[1] == 2 ? mf2::strongBox : 0;
    if (object.has(mf::ambient) && object.type != mt::ambient) {
        object.threshold = info.seesound;
        object.health = info.spawnhealth;
    }
}

/// `index` is its place in `Build::things`, or -1.
Mobj* spawnFromThing(Game& game, const Thing& thing, std::int32_t index, const Point& position,
                     std::int32_t type) {
    auto* object = spawn(game, position, type);
    if (!object)
        return nullptr;
    object->origin = object->spawnpoint = index;
    object->spawner = 0;
    resize(*object, object->scaled(thing.scale));
    object->destscale = fixedMul(object->destscale, thing.scale);
    object->spritexscale = thing.spriteScaleX;
    object->spriteyscale = thing.spriteScaleY;
    const bool isSetUp = index >= 0 && game.hook(Hook::MapThingSpawn, *object).isTrue;
    if (object->removed)
        return nullptr;
    if (!isSetUp) {
        setUpByType(game, *object, thing);
        setUpByFlags(game.type(type), *object, thing);
    }
    object->angle = degreesToAngle(thing.angle);
    if (!isSetUp && (type == mt::yellowDiag || type == mt::redDiag || type == mt::blueDiag)) {
        object->flags |= thing.args[0] & 1 ? mf::noGravity : 0;
        object->angle += thing.args[0] & 2 ? angle45 / 2 : 0;
    }
    if (thing.flags & Thing::Ambush && type != mt::starPost &&
        !(thing.flags & Thing::Special && object->has(mf::pushable)))
        object->flags2 |= mf2::ambush;
    if (thing.flags & Thing::Flip)
        object->setFlipped(true);
    if (object->has(mf::nightsItem))
        object->flags2 |= mf2::dontDraw;
    return object;
}

void spawnHoop(Game& game, const Thing& thing, std::int32_t index, const Point& middle,
               const std::vector<PatternItem>& pieces) {
    const auto add = [&](std::int32_t type, const Point& offset) {
        auto* part = spawn(game, middle + offset, type);
        if (part)
            part->origin = index;
        return part;
    };
    const auto lowered = [&](std::int32_t type) { return Point{0, 0, -(game.type(type).height / 2)}; };
    auto* centre = add(mt::hoopCenter, lowered(mt::hoopCenter));
    if (!centre)
        return;
    auto count = static_cast<std::int32_t>(pieces.size());
    centre->movedir = thing.pitch;
    centre->movecount = thing.angle;
    centre->extravalue1 = count;
    centre->extravalue2 = toFixed(thing.args[0]) / 12;
    for (const auto& item : pieces)
        if (auto* piece = add(item.type, item.offset))
            piece->target = centre->self;
    do {
        count = count >= 32 ? count - 16 : count / 2;
        for (std::int32_t step = 0; step < count; ++step)
            add(mt::hoopCollide, lowered(mt::hoopCollide) +
                                     circlePoint(fineAngle(step * (8192 / count)), toFixed(4 * count),
                                                 degreesToAngle(thing.pitch), degreesToAngle(thing.angle)));
    } while (count >= 8);
}

void spawnThing(Game& game, const Thing& stored, const Thing& loaded, std::int32_t index,
                const Point& position) {
    game.thinker = nullptr;
    const auto items = patternItems(game.definitions, game.build.reading.map->format, stored);
    if (loaded.type == hoopThing)
        return spawnHoop(game, loaded, index, position, items);
    for (const auto& item : items)
        if (auto* object = spawnFromThing(game, loaded, index, position + item.offset, item.type))
            object->spawnpoint = -1;
    spawnFromThing(game, loaded, index, position, spawnedType(game.definitions, loaded));
}

Mobj* addFollower(Game& game, Mobj& leader, std::int32_t type) {
    auto* follower = spawn(game, leader.pos, type);
    if (follower)
        follower->target = leader.self;
    return follower;
}

} // namespace

void loadLevel(Game& game) {
    game.hook(Hook::MapChange);
    std::vector<Ref> waiting;
    game.waitingSpawns = &waiting;
    const auto& things = game.build.things;
    const auto& map = *game.build.reading.map;
    // NiGHTS axes come before all other Things.
    for (const bool axes : {true, false})
        for (std::size_t index = 0; index < things.size(); ++index)
            if (axes == (1700 <= things[index].type && things[index].type <= 1702))
                spawnThing(game, map.things[index], things[index], static_cast<std::int32_t>(index),
                           spawnRequest(game.definitions, map, things[index]));
    spawnPlayer(game);
    game.hook(Hook::PlayerSpawn);
    game.waitingSpawns = nullptr;
    for (const auto ref : waiting)
        if (auto* object = game.find(ref)) {
            game.thinker = object;
            runAction(game, *object, game.info(*object).spawnstate);
        }
    playTic(game, Clock::Held);
    playTic(game, Clock::Held);
    game.hook(Hook::MapLoad);
}

void dropThing(Game& game, std::int32_t number, const Point& position) {
    const Thing thing{.type = number};
    spawnThing(game, thing, loadedThing(game.definitions, game.build.reading.map->format, thing), -1,
               position);
}

void setUpType(Game& game, Mobj& object) {
    const auto& info = game.info(object);
    switch (object.type) {
    case mt::eggShield: object.flags2 |= mf2::invertAimable; break;
    case mt::eggGuard: object.tracer = refTo(addFollower(game, object, mt::eggShield)); break;
    case mt::unidus:
        for (std::int32_t index = 0; index < info.damage; ++index, game.spend(1))
            if (auto* ball = addFollower(game, object, info.painchance)) {
                ball->movedir = static_cast<std::int32_t>(
                    fixedAngle(fixedMul(fixedDiv(toFixed(index), toFixed(info.damage)), 360 * fracUnit)));
                ball->threshold = ball->radius + object.radius + game.info(*ball).painchance;
                runAction(game, *ball, ball->state);
            }
        break;
    case mt::pointy: {
        auto* last = &object;
        for (std::int32_t index = 0; index < info.painchance; ++index, game.spend(1))
            if (auto* ball = addFollower(game, object, info.mass)) {
                last->tracer = ball->self;
                last = ball;
            }
        break;
    }
    case mt::crushstacean:
    case mt::banpyura:
        if (auto* claw = addPart(game, object, object.type == mt::banpyura ? mt::banpSpring : mt::crushClaw,
                                 {}, angle270)) {
            object.tracer = claw->self;
            claw->tracer = object.self;
        }
        object.reactiontime >>= 1;
        break;
    case mt::hiveElemental: object.extravalue1 = 5; break;
    case mt::flicky08: object.color = game.coinToss() ? skincolor::red : skincolor::aqua; break;
    case mt::balloon: object.color = skincolor::red; break;
    case mt::cork: object.flags2 |= mf2::superFire; break;
    case mt::oilLamp: spawnOverlay(game, object, st::oilLampFlare); break;
    default: break;
    }
}

} // namespace diorama::srb2
