// The 80 slots, their lists and the workspace. Whatever would go wrong on the console throws a `c::Fault`.
#pragma once

#include "plugins/opensnes/runtime/world.h"

namespace diorama::opensnes {

class Pool {
public:
    Pool(World& world, c::Memory& memory)
        : world_(world), state_(world.pool), memory_(memory), ram_(memory.edit(engineRam)) {}
    explicit Pool(c::Call& call) : Pool(call.host<Host>().world, call.memory()) {}

    void reset();
    void requireInitialised() const;
    /// The handle, or 0 if the pool is full.
    Word create(int type, Word x, Word y);
    /// Loads the object and gives its slot plus 1, or gives 0 for a stale handle.
    Word visit(Word handle);
    void kill(Word handle);
    void killAll();

    Record& at(Slot slot) { return slot == state_.owner ? ram_.workspace : ram_.pool[slot]; }
    Word handleOf(Slot slot) { return word(at(slot).nID << 8 | slot); }
    Record& load(Slot slot);
    /// Stores the workspace, whose later edits then reach no object.
    void releaseWorkspace();
    EngineRam& ram() { return ram_; }

private:
    bool holds(Word handle);
    void remove(Slot slot);
    void setPrevious(Slot slot, Slot previous);
    void setNext(Slot slot, Slot next);

    World& world_;
    PoolState& state_;
    c::Memory& memory_;
    EngineRam& ram_;
};

/// The low byte of a slot or a handle.
Slot slotOf(Word slotOrHandle);
int checkedType(int type);

/// As if the workspace had just been stored.
Record storedRecord(const World& world, const c::MemoryView& memory, Slot slot);
/// Oldest first.
std::vector<Slot> liveSlots(const World& world);

} // namespace diorama::opensnes
