#include "plugins/opensnes/runtime/pool.h"

#include "core/play/slots.h"

#include <algorithm>

namespace diorama::opensnes {
namespace {

/// Storing and killing leave the two links alone.
constexpr std::uint32_t linkBytes = offsetof(Record, type);
constexpr std::uint32_t bodyBytes = sizeof(Record) - linkBytes;
constexpr c::Address workspaceAddress = engineRam.address + offsetof(EngineRam, workspace);

constexpr c::Address poolAddress(Slot slot) {
    return engineRam.address + offsetof(EngineRam, pool) + slot * sizeof(Record);
}

} // namespace

Slot slotOf(Word slotOrHandle) {
    const Slot slot = slotOrHandle & 0xFF;
    if (slot >= poolSize)
        throw c::Fault(fmt::format("there is no slot {}: the pool has slots 0 to {}", slot, poolSize - 1));
    return slot;
}

int checkedType(int type) {
    if (type >= typeCount)
        throw c::Fault(
            fmt::format("there is no object type {}: types run from 0 to {}", type, typeCount - 1));
    return type;
}

Record storedRecord(const World& world, const c::MemoryView& memory, Slot slot) {
    auto record = memory.view(recordOf(world, slot));
    record.prev = world.pool.slots[slot].previous;
    record.next = world.pool.slots[slot].next;
    return record;
}

std::vector<Slot> liveSlots(const World& world) {
    return liveSlotsIn<Slot>(world.pool.slots);
}

void Pool::reset() {
    state_ = {.initialised = true, .firstFree = 0, .created = state_.created};
    state_.heads.fill(noSlot);
    memory_.clear(poolAddress(0), sizeof(EngineRam::pool));
    for (Slot slot = 0; slot < poolSize; ++slot)
        setNext(slot, slot + 1 < poolSize ? word(slot + 1) : noSlot);
    ram_.currentHandle = 0;
    world_.physics = {};
}

void Pool::requireInitialised() const {
    if (!state_.initialised)
        throw c::Fault("the object pool is not set up yet; call objInitEngine first");
}

Word Pool::create(int type, Word x, Word y) {
    requireInitialised();
    auto& head = state_.heads[checkedType(type)];
    const auto slot = state_.firstFree;
    if (slot == noSlot)
        return 0;
    releaseWorkspace();
    state_.firstFree = state_.slots[slot].next;
    const auto& table = world_.load;
    const auto running = world_.runningSlot();
    const auto spawner = running != noSlot                                ? state_.slots[running].id + 1
                         : table.active && state_.created > table.firstId ? table.firstId + 1
                                                                          : 0;
    state_.slots[slot] = {.live = true,
                          .list = static_cast<std::uint8_t>(type),
                          .id = state_.created++,
                          .row = table.active && table.isLevelTable ? table.row : std::int16_t{-1},
                          .spawner = spawner};
    memory_.clear(poolAddress(slot), sizeof(Record));
    setPrevious(slot, noSlot);
    setNext(slot, head);
    if (head != noSlot)
        setPrevious(head, slot);
    head = slot;

    auto& record = load(slot);
    record.type = static_cast<std::uint8_t>(type);
    record.nID = state_.nextIdByte;
    record.xpos.setPixel(x);
    record.ypos.setPixel(y);
    state_.nextIdByte = state_.nextIdByte % 255 + 1;
    return ram_.currentHandle = handleOf(slot);
}

bool Pool::holds(Word handle) {
    const auto slot = slotOf(handle);
    return state_.slots[slot].live && handleOf(slot) == handle;
}

Word Pool::visit(Word handle) {
    if (!holds(handle))
        return ram_.pointerResult = 0;
    load(slotOf(handle));
    return ram_.pointerResult = word(slotOf(handle) + 1);
}

void Pool::kill(Word handle) {
    if (handle >> 8 == 0)
        throw c::Fault(fmt::format("objKill needs a handle from objNew, and {} is only a slot", handle));
    if (holds(handle))
        remove(slotOf(handle));
}

void Pool::killAll() {
    requireInitialised();
    for (const auto& head : state_.heads)
        while (head != noSlot)
            remove(head);
    state_.nextIdByte = 1;
    ram_.currentHandle = 0;
}

void Pool::remove(Slot slot) {
    for (const auto* pass : {&world_.update, &world_.refresh})
        if (pass->active && pass->next == slot)
            throw c::Fault(
                fmt::format("a callback killed the object in slot {}, which its pass visits next, so "
                            "the console would go on into the free list; let that object's own "
                            "update call objKillCurrent",
                            slot));
    load(slot);
    state_.owner = noSlot;
    auto& victim = state_.slots[slot];
    if (victim.previous == noSlot)
        state_.heads[victim.list] = victim.next;
    else
        setNext(victim.previous, victim.next);
    if (victim.next != noSlot)
        setPrevious(victim.next, victim.previous);
    memory_.clear(poolAddress(slot) + linkBytes, bodyBytes);
    victim.live = false;
    setNext(slot, state_.firstFree);
    state_.firstFree = slot;
}

Record& Pool::load(Slot slot) {
    // Its games work in the pool itself.
    if (world_.sdk == Sdk::PvSnesLib)
        return ram_.pool[slot];
    if (state_.owner == slot) {
        ram_.workspace.prev = ram_.pool[slot].prev;
        ram_.workspace.next = ram_.pool[slot].next;
    } else {
        releaseWorkspace();
        memory_.copy(workspaceAddress, poolAddress(slot), sizeof(Record));
        state_.owner = slot;
    }
    return ram_.workspace;
}

void Pool::releaseWorkspace() {
    if (state_.owner != noSlot)
        memory_.copy(poolAddress(state_.owner) + linkBytes, workspaceAddress + linkBytes, bodyBytes);
    state_.owner = noSlot;
}

void Pool::setPrevious(Slot slot, Slot previous) {
    ram_.pool[slot].prev = state_.slots[slot].previous = previous;
}

void Pool::setNext(Slot slot, Slot next) {
    ram_.pool[slot].next = state_.slots[slot].next = next;
}

} // namespace diorama::opensnes
