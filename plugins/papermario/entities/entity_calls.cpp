#include "plugins/papermario/entities/pool.h"
#include "plugins/papermario/evt/scripts.h"
#include "plugins/papermario/player/player.h"

#include <cmath>

namespace diorama::papermario {
namespace {

using EntityPtr = GuestPtr<Entity>;

constexpr std::int32_t endOfArguments = INT32_MIN;
constexpr std::size_t mostExtras = 3;

/// `next` gives the position, the yaw and the extra arguments in turn.
std::int32_t createFrom(Host& host, Address blueprint, Address maker,
                        const std::function<std::int32_t()>& next) {
    const Vec3i position{next(), next(), next()};
    const auto yaw = next();
    host.ram.entityArguments = {};
    for (std::size_t index = 0; index < mostExtras; ++index) {
        const auto extra = next();
        if (extra == endOfArguments)
            break;
        host.ram.entityArguments[index] = extra;
    }
    return createEntity(host, {blueprint}, position, yaw, maker);
}

Status makeEntity(Args& args) {
    auto& host = args.host;
    int index = 0;
    const auto slot = createFrom(host, args.required(0), host.blame, [&] {
        if (++index >= args.count())
            host.fail("MakeEntity takes a blueprint, x, y, z, a yaw, up to 3 more, and MAKE_ENTITY_END");
        return args.integer(index);
    });
    if (slot < 0)
        host.log(fmt::format("MakeEntity makes nothing: all {} entities are in use", maxEntities));
    args.script.varTable[0] = poolOf(host).lastMade = slot;
    return Status::Done;
}

Entity* findEntity(Host& host, std::int32_t index) {
    const auto slot = static_cast<std::size_t>(index & 0xFFF);
    return slot < maxEntities && poolOf(host).slots[slot].isLive ? &host.ram.entities[slot] : nullptr;
}

Entity& lastMade(Host& host) {
    if (auto* entity = findEntity(host, poolOf(host).lastMade))
        return *entity;
    host.fail("this acts on the entity that MakeEntity made last, but there is none");
}

void storeFlagIndex(Host& host, std::uint32_t offset, std::int32_t index) {
    const auto& entity = lastMade(host);
    if (host.memory.view(entity.blueprint).typeDataSize < offset + 2)
        host.fail("{} is not the kind of entity that takes this flag",
                  host.build.symbolAt(entity.blueprint.address));
    host.at(GuestPtr<std::uint16_t>{entity.dataBuf + offset}) = static_cast<std::uint16_t>(index);
}

/// The kinds of variable lie 20 million apart, from -30 million down.
std::int32_t indexOfVariable(std::int32_t word) {
    return word <= -20'000'000 && word > -220'000'000 ? (word + 210'000'000) % 20'000'000 : word;
}

void addAssignments(Registry& registry) {
    registry.callable("AssignScript", [](Args& args) {
        lastMade(args.host).boundScriptBytecode = args.address(0);
        return Status::Done;
    });
    // Where each keeps its flag, in the data of `library/entities.c`.
    constexpr std::array<std::pair<const char*, std::uint32_t>, 4> gameFlags{
        {{"AssignBlockFlag", 0xA}, {"AssignPanelFlag", 0xA}, {"AssignChestFlag", 0}, {"AssignCrateFlag", 4}}};
    for (const auto& entry : gameFlags)
        registry.callable(entry.first, [offset = entry.second](Args& args) {
            storeFlagIndex(args.host, offset, indexOfVariable(args.word(0)));
            return Status::Done;
        });
    registry.callable("AssignSwitchFlag", [](Args& args) {
        constexpr std::int32_t firstAreaFlag = -110'000'000;
        storeFlagIndex(args.host, 0x20, args.integer(0));
        if (readVariable(args.host, nullptr, firstAreaFlag + args.integer(0)))
            lastMade(args.host).flags |= entity_flag::pendingInstanceDelete;
        return Status::Done;
    });
    registry.callable("SetEntityCullMode", [](Args& args) {
        constexpr auto both = entity_flag::drawIfCloseHideMode1 | entity_flag::drawIfCloseHideMode2;
        constexpr std::array modes{entity_flag::drawIfCloseHideMode1, entity_flag::drawIfCloseHideMode2, both,
                                   both | entity_flag::ignoreDistanceCulling};
        lastMade(args.host).flags |= modes[std::min(args.address(0), 3u)];
        return Status::Done;
    });
    registry.callable("UseDynamicShadow", [](Args& args) {
        auto& flags = lastMade(args.host).flags;
        flags =
            (flags & ~entity_flag::hasDynamicShadow) | (args.integer(0) ? entity_flag::hasDynamicShadow : 0);
        return Status::Done;
    });
}

std::int32_t touchesPlayer(Host& host, EntityPtr pointer) {
    const auto& entity = host.at(pointer);
    const auto& player = host.ram.player;
    const float belowHead = player.pos.y + static_cast<float>(player.colliderHeight) - entity.pos.y;
    return belowHead >= 0 && belowHead <= static_cast<float>(player.colliderHeight + entity.aabb.y) &&
           std::abs(player.pos.x - entity.pos.x) <= (player.colliderDiameter + entity.aabb.x) / 2.0 &&
           std::abs(player.pos.z - entity.pos.z) <= (player.colliderDiameter + entity.aabb.z) / 2.0;
}

void addFunctions(Registry& registry) {
    registry.function("get_entity_by_index", [](Host& host, std::int32_t index) {
        const auto* entity = findEntity(host, index);
        return entity ? host.pointerTo(*entity) : EntityPtr{};
    });
    registry.function("get_entity_type", [](Host& host, std::int32_t index) -> std::int32_t {
        const auto* entity = findEntity(host, index);
        return entity ? entity->type : -1;
    });
    registry.function("create_entity", [](Host& host, Address blueprint, Address arguments) {
        return createFrom(host, blueprint, 0, [&] {
            return host.memory.read<std::int32_t>(std::exchange(arguments, arguments + 8));
        });
    });
    registry.function("delete_entity", [](Host& host, std::int32_t index) {
        if (!findEntity(host, index))
            host.fail("there is no entity {} to delete", index);
        deleteEntity(host, static_cast<std::size_t>(index & 0xFFF));
    });
    registry.function("exec_entity_commandlist",
                      [](Host& host, EntityPtr entity) { runEntityScript(host, host.at(entity)); });
    registry.function("set_entity_commandlist", [](Host& host, EntityPtr entity, Address script) {
        setEntityScript(host.at(entity), script);
    });
    registry.function("entity_start_script", [](Host& host, EntityPtr entity) -> std::int32_t {
        return requestBoundScript(host.at(entity));
    });
    registry.function("entity_reset_collision", [](Host& host, EntityPtr entity) {
        host.at(entity).collisionTimer = 0;
        host.at(entity).flags &= ~entity_flag::detectedCollision;
    });
    registry.function("test_player_entity_aabb", [](Host& host, EntityPtr entity) {
        const auto touches = touchesPlayer(host, entity);
        if (const auto slot = host.at(entity).listIndex; touches && slot < maxEntities)
            host.noteTouch(poolOf(host).slots[slot].id);
        return touches;
    });
}

/// What `library/entities.c` needs of the preview.
void addStandIns(Registry& registry) {
    registry.function("diorama_launch_player", [](Host& host, float height) { launchPlayer(host, height); });
    registry.function("diorama_show_item", [](Host& host, EntityPtr entity, std::int32_t item) {
        auto position = host.at(entity).pos;
        position.y += static_cast<float>(host.at(entity).aabb.y);
        showMarker(host, itemName(item), position);
    });
    registry.function("diorama_say",
                      [](Host& host, Address text) { showMessage(host, host.memory.readString(text)); });
    registry.function("diorama_floor_below", [](Host& host, EntityPtr entity) {
        auto from = host.at(entity).pos;
        from.y += 10;
        const auto hit = castAtColliders(host, 0, {from, {0, -1, 0}, 32767});
        return hit ? hit->point.y : host.at(entity).pos.y;
    });
}

} // namespace

void addEntityCalls(Registry& registry) {
    registry.options.librarySources.emplace_back(":/papermario/library/entities.c");
    registry.options.fixedSymbols["CreateEntityVarArgBuffer"] = Ram::address + offsetof(Ram, entityArguments);
    registry.callable("MakeEntity", makeEntity);
    addAssignments(registry);
    addFunctions(registry);
    addStandIns(registry);
}

} // namespace diorama::papermario
