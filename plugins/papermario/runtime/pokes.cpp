#include "core/play/pokes.h"

#include "core/level/values.h"
#include "plugins/papermario/entities/pool.h"
#include "plugins/papermario/files/contents.h"
#include "plugins/papermario/npc/encounters.h"
#include "plugins/papermario/npc/npcs.h"
#include "plugins/papermario/player/state.h"
#include "plugins/papermario/runtime/constants.h"
#include "plugins/papermario/runtime/fields.h"
#include "plugins/papermario/runtime/game.h"
#include "plugins/papermario/runtime/maths.h"
#include "plugins/papermario/types/stock.h"

#include <algorithm>
#include <cmath>

namespace diorama::papermario {
namespace {

/// The territory of an NPC that is dropped in.
constexpr std::int32_t wanderRadius = 40;
constexpr std::int32_t detectRadius = 150;

Vec3i rounded(const Vec3& point) {
    const auto whole = [](double value) { return static_cast<std::int32_t>(std::lround(value)); };
    return {whole(point.x), whole(point.y), whole(point.z)};
}

ObjectSlot liveObjectWith(const Host& host, ObjectId id) {
    const auto objects = liveObjects(host.view());
    const auto found = std::ranges::find(objects, id, &ObjectSlot::id);
    if (found == objects.end())
        refuseGoneObject();
    return *found;
}

AiKind aiOfType(const Host& host, std::string_view type) {
    const auto& sources = host.build.reading->contents->sources;
    const auto settings = sources.find(type);
    return settings ? aiOf(sources, *settings).kind : AiKind::None;
}

void shiftTerritory(Host& host, Address territory, AiKind ai, const Vec3i& by) {
    const auto shift = [&](Vec3i& point) { point = {point.x + by.x, point.y + by.y, point.z + by.z}; };
    if (ai == AiKind::Patrol) {
        auto& route = host.at(GuestPtr<EnemyTerritoryPatrol>{territory});
        std::ranges::for_each(route.points, shift);
        shift(route.detectPos);
    } else if (ai != AiKind::None) {
        auto& home = host.at(GuestPtr<EnemyTerritoryWander>{territory});
        shift(home.centerPos);
        shift(home.detectPos);
    }
}

/// Its home and its territory come along, or it would only head back.
void moveNpc(Host& host, int slot, const Vec3& position) {
    auto& npc = host.ram.npcs[slot];
    const auto by = rounded(position - Vec3(npc.pos.x, npc.pos.y, npc.pos.z));
    npc.homePos = {static_cast<std::int16_t>(npc.homePos.x + by.x),
                   static_cast<std::int16_t>(npc.homePos.y + by.y),
                   static_cast<std::int16_t>(npc.homePos.z + by.z)};
    npc.pos = narrowed(position);
    npc.moveToPos.y = npc.pos.y;
    if (const auto enemy = slotOf(host, npc).enemy)
        shiftTerritory(host, host.at(enemy).territory.address, aiOfType(host, npcType(host.view(), slot)),
                       by);
}

void move(Host& host, const ObjectSlot& object, const Vec3& position) {
    if (object.kind == ObjectSlot::Kind::Npc)
        return moveNpc(host, object.slot, position);
    if (object.kind == ObjectSlot::Kind::Entity) {
        host.ram.entities[object.slot].pos = narrowed(position);
        return;
    }
    auto& player = playerState(host);
    player.rest = host.ram.player.pos = narrowed(position);
    player.walker.placeAt(position);
}

void spawnNpc(Host& host, const c::Global& settings, const Vec3& position) {
    const auto ai = aiOfType(host, settings.name);
    const GuestPtr<NpcData> record{host.allocate(sizeof(NpcData))};
    auto& data = host.at(record);
    // From the top, away from the ids that scripts give to the NPCs that they make later.
    for (data.id = INT8_MAX; findNpc(host, data.id);)
        --data.id;
    data.settings = {settings.address};
    data.pos = narrowed(position);
    data.yaw = 270;
    data.flags = enemy_flag::ignoreEntityCollision |
                 (ai == AiKind::None ? enemy_flag::passive | enemy_flag::enableHitScript |
                                           enemy_flag::ignoreWorldCollision | enemy_flag::flying
                                     : 0);
    const auto territory = host.pointerTo(data.territory).address;
    if (ai == AiKind::Patrol) {
        auto& route = host.at(GuestPtr<EnemyTerritoryPatrol>{territory});
        route.numPoints = 2;
        route.points[1].x = 2 * wanderRadius;
        route.moveSpeedOverride = -1;
        route.detectSize.x = detectRadius;
    } else if (ai != AiKind::None) {
        auto& home = host.at(GuestPtr<EnemyTerritoryWander>{territory});
        home.wanderSize.x = ai == AiKind::Guard ? data.yaw : wanderRadius;
        home.moveSpeedOverride = -1;
        home.detectSize.x = detectRadius;
    }
    shiftTerritory(host, territory, ai, rounded(position));
    addEnemy(host, record);
}

void spawn(Host& host, std::string_view type, const Vec3& position) {
    const auto* global = host.build.findType(type) ? host.build.program().findGlobal(type) : nullptr;
    if (!global)
        throw PokeRefusal{"the map has no such type"};
    if (host.build.reading->contents->isNpcType(type))
        return spawnNpc(host, *global, position);
    host.ram.entityArguments = {};
    for (std::size_t at = 0; const auto& parameter : stockParameters(type))
        host.ram.entityArguments[at++] = static_cast<std::int32_t>(numberOf(parameter.fallback).value_or(0));
    if (createEntity(host, {global->address}, rounded(position), 0, 0) < 0)
        throw PokeRefusal{fmt::format("all {} entities are in use", maxEntities)};
}

} // namespace

void Game::poke(Arena& arena, const Poke& poke, Observer& observer) const {
    attemptPoke(arena, poke, observer, [&](Observer& inner) {
        Host host(build_, arena, inner);
        if (poke.kind == Poke::Kind::Set)
            return writeField(host, liveObjectWith(host, poke.object), poke.name, poke.value);
        requireWithin(poke.position, INT16_MIN, INT16_MAX);
        try {
            poke.kind == Poke::Kind::Move ? move(host, liveObjectWith(host, poke.object), poke.position)
                                          : spawn(host, poke.name, poke.position);
        } catch (const c::Fault& fault) {
            throw PokeRefusal{fault.what()};
        } catch (const Halt& halt) {
            throw PokeRefusal{halt.error ? halt.error->message : "it was stopped"};
        }
    });
}

} // namespace diorama::papermario
