#include "core/play/pokes.h"
#include "core/base/numbers.h"
#include "core/play/slots.h"
#include "plugins/opensnes/runtime/game.h"
#include "plugins/opensnes/runtime/pool.h"

#include <algorithm>
#include <cmath>

namespace diorama::opensnes {
namespace {

/// As a new placement gets.
constexpr int patrolReach = 32;

Slot liveSlot(const World& world, ObjectId id) {
    const auto slot = findLiveSlot<Slot>(world.pool.slots, id);
    if (!slot)
        refuseGoneObject();
    return *slot;
}

Word pixelOf(double coordinate) {
    return word(static_cast<int>(std::lround(coordinate)));
}

void move(Record& record, const Vec3& position) {
    requireWithin(position, INT16_MIN, INT16_MAX);
    // The patrol range comes along, as a placement's does.
    if (const int shift = asSigned(pixelOf(position.x) - record.xpos.pixel());
        record.xmin != 0 || record.xmax != 0) {
        record.xmin = atLeastZero(record.xmin + shift);
        record.xmax = atLeastZero(record.xmax + shift);
    }
    record.xpos = record.ypos = {};
    record.xpos.setPixel(pixelOf(position.x));
    record.ypos.setPixel(pixelOf(position.y));
    record.yvel = 0;
}

void set(c::Memory& memory, c::GuestPtr<Record> address, std::string_view name, const Value& value) {
    if (name == "x" || name == "y") {
        auto& record = memory.edit(address);
        return (name == "x" ? record.xpos : record.ypos)
            .setPixel(static_cast<int>(wholeWithin(value, 0, UINT16_MAX)));
    }
    const auto* field = findRecordField(name);
    if (!field)
        refuseUnstoredField();
    if (field->offset < offsetof(Record, sprnum))
        throw PokeRefusal{"the engine's lists depend on it"};
    memory.writeBytes(
        address.address + field->offset,
        bytesFor(value,
                 {field->isSigned ? StoredNumber::Kind::Signed : StoredNumber::Kind::Unsigned, field->size}));
}

} // namespace

void Game::poke(Arena& arena, const Poke& poke, Observer& observer) const {
    attemptPoke(arena, poke, observer, [&](Observer& inner) {
        auto& world = arena.at<World>(0);
        c::Memory memory(*build_.program, arena, world.machine);
        if (poke.kind == Poke::Kind::Move)
            return move(memory.edit(recordOf(world, liveSlot(world, poke.object))), poke.position);
        if (poke.kind == Poke::Kind::Set)
            return set(memory, recordOf(world, liveSlot(world, poke.object)), poke.name, poke.value);
        requireWithin(poke.position, 0, INT16_MAX);
        const auto type = parseInteger(poke.name).value_or(-1);
        if (type < 0 || type >= typeCount || world.types[type].init == 0)
            throw PokeRefusal{"the game has not registered an init function for it"};
        if (world.pool.firstFree == noSlot)
            throw PokeRefusal{"the pool is full"};
        const auto x = pixelOf(poke.position.x);
        const auto owner = world.pool.owner;
        const auto created = world.pool.created;
        if (!spawn(arena,
                   {x, pixelOf(poke.position.y), static_cast<Word>(type), atLeastZero(x - patrolReach),
                    word(x + patrolReach)},
                   inner) ||
            world.pool.created == created)
            throw PokeRefusal{"its init function made no object"};
        // The game may go on with the object that it had loaded.
        if (owner != noSlot)
            Pool(world, memory).load(owner);
    });
}

} // namespace diorama::opensnes
