#include "plugins/papermario/runtime/game.h"

#include "core/c/syntax/type.h"
#include "core/c/vm/reload.h"
#include "plugins/papermario/checkout/play.h"
#include "plugins/papermario/checkout/trials.h"
#include "plugins/papermario/entities/entities.h"
#include "plugins/papermario/evt/state.h"
#include "plugins/papermario/npc/encounters.h"
#include "plugins/papermario/player/items.h"
#include "plugins/papermario/player/state.h"
#include "plugins/papermario/runtime/fields.h"
#include "plugins/papermario/runtime/frames.h"
#include "plugins/papermario/terrain/colliders.h"
#include "plugins/papermario/terrain/scenery.h"

#include <algorithm>

namespace diorama::papermario {
namespace {

void runFrame(Host& host, const Input& input) {
    host.blame = host.build.mapSettings;
    if (++host.world.frame == 1 && host.build.arrival)
        beginInCheckout(host);
    else if (host.world.frame == 1)
        startScript(host, host.memory.peek<MapSettings>(host.build.mapSettings).main, 0, 0);
    host.world.touches.beginFrame();
    movePlayer(host, input);
    updateStage(host);
    updateItems(host);
    updatePartner(host);
    if (host.build.arrival)
        stepCheckout(host);
    updateTriggers(host);
    updateScripts(host);
    host.runningEnemy = {};
    updateEncounters(host);
    updateNpcs(host);
    updateTalking(host);
    updateEntities(host);
    host.random(1);
    drawNpcs(host);
}

/// Its bytes, without those that a running world can take over: an NPC's size, and an AI's settings.
std::string settledBytes(const c::Global& global) {
    const auto tag = global.type && global.type->record ? global.type->record->tag : "";
    auto bytes = tag == "MobileAISettings" || tag == "GuardAISettings" ? "" : global.initial;
    bytes.resize(global.size);
    if (tag == "NpcSettings")
        std::fill_n(bytes.begin() + offsetof(NpcSettings, height), 4, '\0');
    return bytes;
}

bool hasSameData(const c::Program& running, const c::Program& next) {
    return std::ranges::all_of(running.globals, [&](const c::Global& old) {
        const auto* now = next.globalAt(old.address);
        return old.size == 0 || (now && now->key == old.key && settledBytes(*now) == settledBytes(old));
    });
}

bool hasSameColliders(const Reading& running, const Reading& next) {
    const auto isSameFace = [](const Collider::Face& left, const Collider::Face& right) {
        return left.corners == right.corners && left.isOneSided == right.isOneSided;
    };
    return std::ranges::equal(
        *running.colliders, *next.colliders, [&](const Collider& left, const Collider& right) {
            return left.flags == right.flags && std::ranges::equal(left.faces, right.faces, isSameFace);
        });
}

} // namespace

void Game::start(Arena& arena) const {
    auto& world = arena.at<World>(arena.create<World>());
    world.machine = c::Machine::create(build_.program(), arena, {.trackOrigins = build_.tracksOrigins});
    world.randomState = build_.seed;
    world.nextObject = 1;
    world.scripts = arena.create<ScriptState>();
    world.npcs = arena.create<NpcState>();
    world.encounters = arena.create<EncounterState>();
    Observer none;
    Host host(build_, arena, none);
    startTerrain(host);
    startScenery(host);
    startItems(host);
    startPlayer(host);
    startPartner(host);
    startEntities(host);
}

Stop Game::step(Arena& arena, const Input& input, Observer& observer) const {
    Host host(build_, arena, observer);
    const auto culprit = [&] { return build_.placementAt(recordOf(host, host.runningEnemy).address); };
    try {
        runFrame(host, input);
        return Stop::EndOfFrame;
    } catch (const c::Fault& fault) {
        observer.diagnostics.error(host.where(), "{}", fault.what()).placement = culprit();
    } catch (const Halt& halt) {
        if (halt.error)
            observer.diagnostics.add(*halt.error).placement = culprit();
    }
    return Stop::Fault;
}

bool Game::adopt(Arena& arena, const Runtime& previous) const {
    const auto* game = dynamic_cast<const Game*>(&previous);
    if (!game)
        return false;
    const auto& running = game->build_;
    return running.seed == build_.seed && running.arrival == build_.arrival &&
           running.hasStandIn == build_.hasStandIn && running.tracksOrigins == build_.tracksOrigins &&
           hasSameColliders(*running.reading, *build_.reading) &&
           hasSameData(running.program(), build_.program()) &&
           !c::reload(running.program(), build_.program(), arena, arena.at<World>(0).machine).replayNeeded;
}

Survey Game::survey(Observer& observer) const {
    Arena arena;
    start(arena);
    auto player = std::move(frame(arena).objects.front());
    return {.types = build_.arrival ? typesWithReasons(*this, observer.stop) : build_.types,
            .complete = true,
            .player = {.shapes = std::move(player.shapes),
                       .models = std::move(player.models),
                       .billboards = std::move(player.billboards)}};
}

Frame Game::frame(const Arena& arena) const {
    return describeFrame({build_, arena});
}

std::vector<ObjectId> Game::objects(const Arena& arena) const {
    std::vector<ObjectId> ids;
    for (const auto& object : liveObjects({build_, arena}))
        ids.push_back(object.id);
    return ids;
}

std::vector<std::string> Game::fieldNames() const {
    return {"kind",
            "npcID",
            "pos.x",
            "pos.y",
            "pos.z",
            "yaw",
            "moveSpeed",
            "jumpVel",
            "flags",
            "curAnim",
            "curFloor",
            "curWall",
            "collisionDiameter",
            "collisionHeight",
            "aiState",
            "npcVar0",
            "npcVar1",
            "collisionFlags",
            "scriptDelay",
            "numScripts",
            "encounterState",
            "mapVar0",
            "mapVar1"};
}

bool Game::hasField(std::string_view name) const {
    return isField(build_, name);
}

Value Game::field(const Arena& arena, ObjectId object, std::string_view name) const {
    const View view(build_, arena);
    const auto objects = liveObjects(view);
    const auto found = std::ranges::find(objects, object, &ObjectSlot::id);
    return found == objects.end() ? Value() : readField(view, *found, name);
}

} // namespace diorama::papermario
