#include "plugins/opensnes/runtime/calls.h"
#include "plugins/opensnes/runtime/collision.h"
#include "plugins/opensnes/runtime/numbers.h"
#include "plugins/opensnes/runtime/pool.h"

#include <utility>

namespace diorama::opensnes {
namespace {

using c::Call;

World& worldOf(Call& call) {
    return call.host<Host>().world;
}

/// If set-up computes with an object's fields, poking a new number into one of them would not be enough.
Slot usedSlot(Call& call, Word slotOrHandle) {
    const auto slot = slotOf(slotOrHandle);
    call.memory().consume(recordOf(worldOf(call), slot).address, sizeof(Record));
    return slot;
}

c::Native mapRoutine(void (*collide)(Record&, TileMap&, const Physics&)) {
    return c::bind([collide](Call& call, Word object) {
        TileMap map(call);
        const auto slot = usedSlot(call, object);
        auto& record = Pool(call).load(slot);
        const auto before = record.action;
        collide(record, map, worldOf(call).physics);
        const auto harm = record.action & ~before & (actionDie | actionBurn);
        // PVSnesLib marks slot 0, whichever object was caught.
        if (harm != 0 && worldOf(call).sdk == Sdk::PvSnesLib)
            Pool(call).at(0).action = std::exchange(record.action, before);
        if (const auto& onEvent = call.host<Host>().observer.onEvent; harm != 0 && onEvent)
            onEvent({harm & actionBurn ? "hit by fire" : "hit by spikes", call.span(), Event::Kind::Hit,
                     std::nullopt, worldOf(call).pool.slots[slot].id});
    });
}

void registerType(Call& call, std::uint8_t type, c::Address init, c::Address update, c::Address refresh) {
    worldOf(call).types[checkedType(type)] = {true, init, update, refresh};
}

void setGravity(Call& call, Word gravity, Word friction) {
    worldOf(call).physics.gravity = gravity;
    worldOf(call).physics.friction = friction;
}

void move(Call& call, Word object) {
    auto& record = Pool(call).load(usedSlot(call, object));
    record.xpos.advance(record.xvel);
    record.ypos.advance(record.yvel);
}

Word collideObjects(Call& call, Word first, Word second) {
    Pool pool(call);
    if (!boxesMeet(pool.at(usedSlot(call, first)), pool.at(usedSlot(call, second))))
        return 0;
    const auto& host = call.host<Host>();
    const auto& one = host.world.pool.slots[slotOf(first)];
    const auto& other = host.world.pool.slots[slotOf(second)];
    if (one.live && other.live && one.id != other.id && host.world.touches.begins(one.id, other.id) &&
        host.observer.onEvent)
        host.observer.onEvent({"their boxes meet", call.span(), Event::Kind::Contact, one.id, other.id});
    return 1;
}

} // namespace

void addObjectCalls(c::CompileOptions& options) {
    options.natives.insert({
        {"objInitEngine", c::bind([](Call& call) { Pool(call).reset(); })},
        {"objInitGravity", c::bind(setGravity)},
        {"objInitFriction1D",
         c::bind([](Call& call, Word amount) { worldOf(call).physics.friction1D = amount; })},
        {"objInitFunctions", c::bind(registerType)},
        {"objNew", c::bind([](Call& call, std::uint8_t type, Word x, Word y) {
             return Pool(call).create(type, x, y);
         })},
        {"objGetCurrentId", c::bind([](Call& call) { return Pool(call).ram().currentHandle; })},
        {"objGetPointer", c::bind([](Call& call, Word handle) { return Pool(call).visit(handle); })},
        {"objKill", c::bind([](Call& call, Word handle) { Pool(call).kill(handle); })},
        {"objKillCurrent", c::bind([](Call& call) { Pool(call).ram().killFlag = 1; })},
        {"objKillAll", c::bind([](Call& call) { Pool(call).killAll(); })},
        {"objUpdateXY", c::bind(move)},
        {"objCollidMap", mapRoutine(collideWithMap)},
        {"objCollidMap1D", mapRoutine(collideWithMapFromAbove)},
        {"objCollidMapWithSlopes", mapRoutine(collideWithMapAndSlopes)},
        {"objCollidObj", c::bind(collideObjects)},
    });
    options.fixedSymbols.insert({{"objWorkspace", engineRam.address + offsetof(EngineRam, workspace)},
                                 {"oambuffer", engineRam.address + offsetof(EngineRam, oambuffer)},
                                 {"objgetid", engineRam.address + offsetof(EngineRam, currentHandle)},
                                 {"objptr", engineRam.address + offsetof(EngineRam, pointerResult)},
                                 {"objtokill", engineRam.address + offsetof(EngineRam, killFlag)}});
    options.undefinedHints["objRegisterTypes"] =
        "name the assembly file that has it, or register each type from C with objInitFunctions";
    options.watchedCalls.emplace_back("objInitFunctions");
}

} // namespace diorama::opensnes
