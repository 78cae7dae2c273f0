#include "plugins/papermario/entities/pool.h"
#include "plugins/papermario/evt/scripts.h"
#include "plugins/papermario/runtime/maths.h"
#include "plugins/papermario/types/art.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace diorama::papermario {
namespace {

enum class EntityOp : std::int32_t {
    End,
    Jump,
    Call,
    SetCallback,
    Goto,
    Label,
    RestartBoundScript,
    SetFlags,
    ClearFlags,
    PlaySound,
};

constexpr std::uint8_t boundScriptPriority = 10;
constexpr std::int8_t collisionPause = 10;
constexpr int mostCommands = 10'000;
/// The blue and red switches, both springs and the star box.
constexpr std::array<std::uint8_t, 5> typesWithFlag4000{7, 8, 46, 47, 49};

c::Value callWith(Host& host, Address function, Entity& entity) {
    return host.call(function, {c::Value::of(host.pointerTo(entity))});
}

/// Gives whether the script goes on.
bool runCommand(Host& host, Entity& entity) {
    if (!entity.scriptReadPos)
        host.fail("this entity's script has ended, so it cannot be run on");
    host.blame = entity.scriptReadPos;
    const auto next = [&] {
        return host.memory.read<std::uint32_t>(std::exchange(entity.scriptReadPos, entity.scriptReadPos + 4));
    };
    const auto label = [&]() -> Address& {
        const auto index = next();
        if (index >= entity.savedReadPos.size())
            host.fail("an entity's script has the labels 0, 1 and 2, not {}",
                      static_cast<std::int32_t>(index));
        return entity.savedReadPos[index];
    };
    switch (static_cast<EntityOp>(next())) {
    case EntityOp::End:
        entity.scriptDelay = 255;
        entity.updateScriptCallback = entity.scriptReadPos = 0;
        return false;
    case EntityOp::SetCallback:
        entity.scriptDelay = static_cast<std::uint8_t>(next());
        entity.updateScriptCallback = next();
        return false;
    case EntityOp::Jump: setEntityScript(entity, next()); break;
    case EntityOp::Call: callWith(host, next(), entity); break;
    case EntityOp::Goto:
        entity.scriptReadPos = label();
        if (!entity.scriptReadPos)
            host.fail("the script has not passed this label yet, so it cannot go to it");
        break;
    case EntityOp::Label: {
        auto& saved = label();
        saved = entity.scriptReadPos;
        break;
    }
    case EntityOp::RestartBoundScript: requestBoundScript(entity); break;
    case EntityOp::SetFlags: entity.flags |= next(); break;
    case EntityOp::ClearFlags: entity.flags &= ~next(); break;
    case EntityOp::PlaySound: host.log(fmt::format("an entity plays sound 0x{:X}", next())); break;
    default: next();
    }
    return true;
}

std::uint8_t takeContacts(const Ram& ram, Entity& entity) {
    const auto& status = ram.collision;
    const auto id = entityColliderBit | entity.listIndex;
    const bool isPressed = (ram.player.pressedButtons & button::a) != 0;
    const std::array<std::pair<bool, std::uint8_t>, 6> contacts{{
        {(entity.flags & entity_flag::partnerCollision) != 0, entity_collision::partner},
        {status.curFloor == id, entity_collision::playerTouchFloor},
        {status.curCeiling == id, entity_collision::playerTouchCeiling},
        {status.pushingAgainstWall == id, entity_collision::playerPushingAgainst},
        {status.lastWallHammered == id, entity_collision::playerHammer},
        {isPressed && (status.curWall == id || status.curInspect == id), entity_collision::playerTouchWall},
    }};
    entity.flags &= ~entity_flag::partnerCollision;
    std::uint8_t flags = 0;
    for (const auto& [holds, flag] : contacts)
        flags |= holds ? flag : 0;
    return flags;
}

void updateContacts(Host& host, Entity& entity) {
    if (const auto& touched = host.ram.collision;
        std::ranges::count(std::array{touched.curFloor, touched.curCeiling, touched.pushingAgainstWall},
                           entityColliderBit | entity.listIndex) != 0)
        host.noteTouch(host.runningEntity);
    if (entity.collisionTimer == 0) {
        entity.collisionFlags = takeContacts(host.ram, entity);
        if (entity.collisionFlags & entity_collision::playerHammer)
            host.tell(Event::Kind::Hit, "a blow of the hammer", 0, host.runningEntity);
        const auto handler = entity.collisionFlags ? host.memory.view(entity.blueprint).fpHandleCollision : 0;
        if (handler && callWith(host, handler, entity).as<std::int32_t>() != 0) {
            entity.collisionTimer = collisionPause;
            entity.flags |= entity_flag::detectedCollision;
        }
        return;
    }
    const bool isOver = --entity.collisionTimer == 0;
    if (entity.flags & entity_flag::continuousCollision) {
        entity.flags |= entity_flag::disableCollision;
        if (isOver)
            entity.flags &= ~(entity_flag::disableCollision | entity_flag::continuousCollision);
    } else if (isOver) {
        entity.flags &= ~(entity_flag::detectedCollision | entity_flag::partnerCollision);
        entity.collisionFlags = 0;
    }
}

/// Gives whether the entity stands still for its bound script.
bool waitsForBoundScript(Host& host, Entity& entity, EntityPool::Slot& slot) {
    if (entity.flags & entity_flag::boundScriptDirty) {
        entity.flags &= ~entity_flag::boundScriptDirty;
        if (!(entity.flags & entity_flag::bit8000))
            entity.flags |= entity_flag::bit2000000;
        const auto& script =
            startScript(host, entity.boundScriptBytecode, boundScriptPriority, groupNotBattle);
        entity.boundScript = host.pointerTo(script);
        slot.boundScriptId = script.id;
    }
    if ((entity.flags & entity_flag::bit2000000) && findScript(host, slot.boundScriptId))
        return true;
    entity.flags &= ~entity_flag::bit2000000;
    return false;
}

void updateEntity(Host& host, std::size_t index) {
    auto& entity = host.ram.entities[index];
    auto& slot = poolOf(host).slots[index];
    host.blame = slot.maker ? slot.maker : entity.blueprint.address;
    host.runningEntity = slot.id;
    const bool waits = waitsForBoundScript(host, entity, slot);
    if (!waits)
        updateContacts(host, entity);
    // The camera's yaw is 0.
    if (entity.flags & entity_flag::alwaysFaceCamera)
        entity.rot.y = -0.0f;
    if (waits)
        return;
    if (entity.updateScriptCallback && slot.isLive)
        callWith(host, entity.updateScriptCallback, entity);
    if (slot.isLive && entity.scriptReadPos && entity.scriptDelay != 0 && --entity.scriptDelay == 0)
        runEntityScript(host, entity);
    if (slot.isLive && (entity.flags & (entity_flag::pendingInstanceDelete | entity_flag::pendingFullDelete)))
        deleteEntity(host, index);
}

/// About y, as an entity's `rot.y` does.
Vec3 turned(const Vec3& vector, double degrees) {
    const double sine = std::sin(degrees * std::numbers::pi / 180);
    const double cosine = std::cos(degrees * std::numbers::pi / 180);
    return {vector.x * cosine + vector.z * sine, vector.y, vector.z * cosine - vector.x * sine};
}

/// A box is solid only from outside.
std::optional<Hit> castAtBox(const Entity& entity, const Ray& ray) {
    const auto from = turned(widened(ray.from) - widened(entity.pos), -entity.rot.y);
    const auto direction = turned(widened(ray.direction), -entity.rot.y);
    const auto box = boxOf(widened(entity.aabb));
    double enters = -HUGE_VAL;
    double leaves = HUGE_VAL;
    Vec3 normal{};
    for (int axis = 0; axis < 3; ++axis) {
        if (std::abs(direction[axis]) < 1e-9) {
            if (from[axis] < box.low[axis] || from[axis] > box.high[axis])
                return std::nullopt;
            continue;
        }
        const double toLow = (box.low[axis] - from[axis]) / direction[axis];
        const double toHigh = (box.high[axis] - from[axis]) / direction[axis];
        leaves = std::min(leaves, std::max(toLow, toHigh));
        if (std::min(toLow, toHigh) > enters) {
            enters = std::min(toLow, toHigh);
            normal = {};
            normal[axis] = direction[axis] > 0 ? -1 : 1;
        }
    }
    if (!(enters >= 0 && enters <= leaves && enters <= ray.length))
        return std::nullopt;
    return Hit{entityColliderBit | entity.listIndex, static_cast<float>(enters),
               narrowed(widened(ray.from) + widened(ray.direction) * enters),
               narrowed(turned(normal, entity.rot.y))};
}

} // namespace

EntityPool& poolOf(Host& host) {
    return host.arena.at<EntityPool>(host.world.entities);
}

void startEntities(Host& host) {
    host.world.entities = host.arena.create<EntityPool>();
    poolOf(host).lastMade = -1;
}

std::int32_t createEntity(Host& host, GuestPtr<EntityBlueprint> blueprint, const Vec3i& position,
                          std::int32_t yaw, Address maker) {
    auto& slots = poolOf(host).slots;
    const auto index =
        static_cast<std::size_t>(std::ranges::find(slots, false, &EntityPool::Slot::isLive) - slots.begin());
    if (index == slots.size())
        return -1;
    // Reading it this way makes an edit to the blueprint replay the run.
    host.machine.beginSetup();
    const auto plan = host.memory.read(blueprint);
    host.machine.endSetup();
    auto& entity = host.ram.entities[index] = {};
    entity.flags = plan.flags | entity_flag::created;
    if (std::ranges::find(typesWithFlag4000, plan.entityType) != typesWithFlag4000.end())
        entity.flags |= entity_flag::bit4000;
    entity.listIndex = static_cast<std::uint8_t>(index);
    entity.type = plan.entityType;
    entity.blueprint = blueprint;
    entity.dataBuf = plan.typeDataSize ? host.allocate(plan.typeDataSize) : 0;
    entity.pos = narrowed(widened(position));
    entity.rot.y = static_cast<float>(yaw);
    entity.scale = {1, 1, 1};
    entity.aabb = {plan.aabbSize[0], plan.aabbSize[1], plan.aabbSize[2]};
    entity.alpha = entity.unk_08 = 255;
    entity.unk_05 = 1;
    entity.virtualModelIndex = entity.shadowIndex = -1;
    if (plan.updateEntityScript)
        setEntityScript(entity, plan.updateEntityScript);
    const bool hasShadow = (plan.flags & (entity_flag::hasShadow | entity_flag::fixedShadowSize)) != 0;
    if (hasShadow)
        host.takeShadow();
    slots[index] = {true, hasShadow, host.world.nextObject++, 0, maker, host.runningObject()};
    if (plan.fpInit)
        callWith(host, plan.fpInit, entity);
    return static_cast<std::int32_t>(index);
}

void deleteEntity(Host& host, std::size_t slot) {
    auto& own = poolOf(host).slots[slot];
    if (const auto data = std::exchange(host.ram.entities[slot].dataBuf, 0))
        host.machine.heap().release(data);
    if (own.hasShadow)
        host.releaseShadow();
    own = {};
}

void runEntityScript(Host& host, Entity& entity) {
    const auto blame = host.blame;
    for (int count = 0; runCommand(host, entity); ++count)
        if (count == mostCommands)
            host.fail("the game hangs here: this entity's script never reaches es_SetCallback or es_End");
    host.blame = blame;
}

void setEntityScript(Entity& entity, Address script) {
    entity.scriptReadPos = entity.savedReadPos[0] = script;
    entity.scriptDelay = 1;
}

bool requestBoundScript(Entity& entity) {
    if (entity.boundScriptBytecode)
        entity.flags |= entity_flag::boundScriptDirty;
    return entity.boundScriptBytecode != 0;
}

void updateEntities(Host& host) {
    for (std::size_t slot = 0; slot < maxEntities; ++slot)
        if (poolOf(host).slots[slot].isLive && !(host.ram.entities[slot].flags & entity_flag::skipUpdate))
            updateEntity(host, slot);
    host.runningEntity = 0;
}

std::vector<LiveEntity> liveEntities(const View& view) {
    const auto& slots = view.arena.at<EntityPool>(view.world.entities).slots;
    std::vector<LiveEntity> live;
    for (std::size_t slot = 0; slot < slots.size(); ++slot)
        if (slots[slot].isLive)
            live.push_back({slots[slot].id, static_cast<int>(slot)});
    return live;
}

LiveObject describeEntity(const View& view, const LiveEntity& live) {
    const auto index = static_cast<std::size_t>(live.slot);
    const auto& entity = view.ram.entities[index];
    const auto& slot = view.arena.at<EntityPool>(view.world.entities).slots[index];
    LiveObject object{.id = live.id,
                      .placement = view.build.placementAt(slot.maker),
                      .type = view.build.symbolAt(entity.blueprint.address),
                      .position = widened(entity.pos),
                      .active = !(entity.flags & entity_flag::skipUpdate),
                      .rotation = {-entity.rot.x, entity.rot.y - 180, -entity.rot.z},
                      .visible = !(entity.flags & entity_flag::hidden) && entity.alpha != 0};
    object.list = "entities";
    if (slot.spawner != 0)
        object.spawner = slot.spawner;
    object.models.push_back(entityModel(*view.build.reading, object.type, widened(entity.aabb)));
    object.models.back().scale *= widened(entity.scale);
    if (const auto* type = view.build.findType(object.type);
        type && !(entity.flags & entity_flag::disableCollision))
        object.shapes = type->look.shapes;
    for (auto& shape : object.shapes)
        shape.bounds = boxOf(widened(entity.aabb));
    if (const auto function = view.build.program().functionAt(entity.updateScriptCallback))
        object.state = view.build.program().functions[*function].name;
    return object;
}

std::optional<Hit> castAtEntities(Host& host, const Ray& ray) {
    std::optional<Hit> nearest;
    for (std::size_t slot = 0; slot < maxEntities; ++slot) {
        const auto& entity = host.ram.entities[slot];
        if (!poolOf(host).slots[slot].isLive || (entity.flags & entity_flag::disableCollision))
            continue;
        if (const auto hit = castAtBox(entity, ray); hit && (!nearest || hit->depth < nearest->depth))
            nearest = hit;
    }
    return nearest;
}

} // namespace diorama::papermario
