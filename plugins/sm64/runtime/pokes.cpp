#include "core/play/pokes.h"

#include "core/level/values.h"
#include "core/play/slots.h"
#include "plugins/sm64/files/placements.h"
#include "plugins/sm64/player/stand_in.h"
#include "plugins/sm64/runtime/game.h"
#include "plugins/sm64/runtime/pool.h"

#include <algorithm>

namespace diorama::sm64 {
namespace {

/// As a new placement has.
constexpr double waterBoxSide = 1000;

Object& liveObjectWith(Host& host, std::int64_t id) {
    const auto slot = findLiveSlot<Slot>(host.world.pool.slots, static_cast<ObjectId>(id));
    if (!slot)
        refuseGoneObject();
    return host.object(*slot);
}

c::Address scriptNamed(const Host& host, std::string_view name) {
    const auto* script = host.build.scripts.named(name);
    if (!script)
        throw PokeRefusal{host.build.facts->isOfCheckout()
                              ? "the level does not use this behaviour yet; stop, and place one first"
                              : "the level has no such behaviour"};
    return script->address;
}

void put(Object& object, const Vec3f& position) {
    object.oPosX = position[0];
    object.oPosY = position[1];
    object.oPosZ = position[2];
    object.header.gfx.pos = {position[0], position[1] + object.oGraphYOffset, position[2]};
}

void moveMario(Host& host, const Vec3& position) {
    host.ram.mario.pos = toGame(position);
    host.ram.marioPlatform = {};
    auto& player = host.world.player;
    player.walker.placeAt(position);
    player.groundHeight = position.y;
}

void move(Host& host, Object& object, const Vec3& position) {
    requireWithin(position, INT16_MIN, INT16_MAX);
    const auto goal = toGame(position);
    // Its home comes along, or it would only head back.
    object.oHomeX += goal[0] - object.oPosX;
    object.oHomeY += goal[1] - object.oPosY;
    object.oHomeZ += goal[2] - object.oPosZ;
    object.oVelY = 0;
    put(object, goal);
    if (host.pointerTo(object) == host.ram.marioObject)
        moveMario(host, position);
}

void addWater(Host& host, const Vec3& corner) {
    auto& ram = host.ram.surfaces;
    if (ram.waterBoxCount < 0 || ram.waterBoxCount >= waterBoxLimit)
        throw PokeRefusal{fmt::format("the game holds {} water boxes", waterBoxLimit)};
    const auto half = [](double value) {
        return static_cast<std::int16_t>(std::min<double>(value, INT16_MAX));
    };
    const auto index = ram.waterBoxCount++;
    ram.waterBoxes[index] = {index,
                             half(corner.x),
                             half(corner.z),
                             half(corner.x + waterBoxSide),
                             half(corner.z + waterBoxSide),
                             half(corner.y)};
    host.ram.environmentLevels[index] = half(corner.y);
    host.ram.environmentRegions = host.pointerTo(ram.waterBoxCount).address;
}

void spawn(Host& host, std::string_view type, const Vec3& position) {
    requireWithin(position, INT16_MIN, INT16_MAX);
    if (type == waterType)
        return addWater(host, position);
    if (type == startType)
        throw PokeRefusal{"the game has one Mario; move him instead"};
    const auto script = scriptNamed(host, type);
    const auto& slots = host.world.pool.slots;
    const auto like = std::ranges::find_if(
        slots, [&](const SlotState& state) { return state.placedBy != 0 && state.script == script; });
    const auto model =
        like == slots.end() ? 0 : modelOf(host.object(static_cast<Slot>(like - slots.begin())));
    auto& object = spawnObject(host, host.pointerTo(host.ram.macroObjectDefaultParent), model, script);
    object.parentObj = host.pointerTo(object);
    host.world.pool.slots[slotAt(object.parentObj)].spawner = 0;
    put(object, toGame(position));
}

void set(Host& host, Object& object, std::string_view name, const Value& value) {
    if (name == "model") {
        object.header.gfx.sharedChild =
            modelNode(host, static_cast<std::uint32_t>(wholeWithin(value, 0, modelCount - 1)));
        return;
    }
    const auto* field = host.build.fields.find(name);
    if (!field || (field->kind == TraceField::Kind::Pointer && name != "behavior"))
        refuseUnstoredField();
    const auto address = host.pointerTo(object).address + field->offset;
    using Kind = StoredNumber::Kind;
    if (field->kind == TraceField::Kind::Pointer)
        host.memory.write(address, scriptNamed(host, formatValue(value)));
    else if (field->kind == TraceField::Kind::Object)
        host.memory.write(
            address, numberOf(value) == -1
                         ? 0
                         : host.pointerTo(liveObjectWith(host, wholeWithin(value, 0, UINT32_MAX))).address);
    else
        host.memory.writeBytes(address,
                               bytesFor(value, {field->kind == TraceField::Kind::Float    ? Kind::Real
                                                : field->kind == TraceField::Kind::Signed ? Kind::Signed
                                                                                          : Kind::Unsigned,
                                                field->bytes}));
    if (host.pointerTo(object) == host.ram.marioObject && name.starts_with("oPos"))
        moveMario(host, {object.oPosX, object.oPosY, object.oPosZ});
}

} // namespace

void Game::poke(Arena& arena, const Poke& poke, Observer& observer) const {
    attemptPoke(arena, poke, observer, [&](Observer& inner) {
        change(arena, inner, [&](Host& host) {
            switch (poke.kind) {
            case Poke::Kind::Move: return move(host, liveObjectWith(host, poke.object), poke.position);
            case Poke::Kind::Spawn: return spawn(host, poke.name, poke.position);
            case Poke::Kind::Set:
                return set(host, liveObjectWith(host, poke.object), memberName(poke.name), poke.value);
            }
        });
    });
}

} // namespace diorama::sm64
