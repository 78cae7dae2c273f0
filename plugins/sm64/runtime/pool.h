// The pool of 240 objects and its 13 lists.
#pragma once

#include "plugins/sm64/runtime/world.h"

namespace diorama::sm64 {

/// The order of updating and of unloading. Lists 1, 3 and 7 have no turn.
inline constexpr std::array updateOrder{List::Spawner,  List::Surface,      List::PoleLike,    List::Player,
                                        List::Pushable, List::GeneralActor, List::Destructive, List::Level,
                                        List::Default,  List::Unimportant};

/// The slots of a list, for a range-based `for`. It sees objects that join the list on the way.
class ListView {
public:
    struct Iterator {
        const PoolState* pool;
        Slot slot;

        Slot operator*() const { return slot; }
        void operator++() { slot = pool->slots[slot].next; }
        bool operator==(std::default_sentinel_t) const { return slot == noSlot; }
    };

    ListView(const World& world, List list)
        : first_{&world.pool, world.pool.lists[static_cast<std::size_t>(list)].first} {}
    Iterator begin() const { return first_; }
    static std::default_sentinel_t end() { return {}; }

private:
    Iterator first_;
};

/// The operand of the script's `BEGIN`, or the default list. Faults if there is no such list.
List listOf(const c::MemoryView& memory, c::Address script);

void resetPool(Host& host);
inline bool hasFreeSlot(const World& world) {
    return world.pool.firstFree != noSlot;
}
/// `create_object`: evicts an unimportant object if it must, and faults where the game would hang.
Object& createObject(Host& host, c::Address script);
/// `spawn_object_at_origin`.
Object& spawnObject(Host& host, GuestPtr<Object> parent, std::uint32_t model, c::Address script);
void unloadObject(Host& host, Slot slot);
/// Every object that is no longer active.
void unloadDeactivated(Host& host);

/// `obj_set_hitbox`, which also notes where each size came from.
void setHitbox(Host& host, Object& object, GuestPtr<ObjectHitbox> hitbox);

/// Null for model 0. Faults past the last model.
GuestPtr<GraphNode> modelNode(const Host& host, std::uint32_t model);
int modelOf(const Object& object);

/// Ordered by id.
std::vector<Slot> liveSlots(const World& world);

} // namespace diorama::sm64
