#include "plugins/sm64/runtime/pool.h"

#include "core/play/slots.h"
#include "plugins/sm64/calls/objects.h"
#include "plugins/sm64/runtime/flags.h"
#include "plugins/sm64/runtime/sizes.h"
#include "plugins/sm64/surfaces/surfaces.h"

#include <algorithm>

namespace diorama::sm64 {
namespace {

constexpr std::int16_t objectNodeType = 0x18;
constexpr std::int16_t tickTockClock = 14;

/// The engine follows its own links, which C cannot break. Those in guest memory only mirror them.
class Links {
public:
    Links(Host& host, List list)
        : host_(host), ends_(host.world.pool.lists[static_cast<std::size_t>(list)]),
          head_(host.ram.objectListArray[static_cast<std::size_t>(list)]) {}

    void append(Slot slot) {
        join(ends_.last, slot);
        join(slot, noSlot);
    }
    /// Either may be `noSlot`, for the list's head.
    void join(Slot before, Slot after) {
        auto& slots = host_.world.pool.slots;
        (before == noSlot ? ends_.first : slots[before].next) = after;
        (after == noSlot ? ends_.last : slots[after].previous) = before;
        node(before).next = host_.pointerTo(node(after)).address;
        node(after).prev = host_.pointerTo(node(before)).address;
    }

private:
    ObjectNode& node(Slot slot) { return slot == noSlot ? head_ : host_.object(slot).header; }

    Host& host_;
    PoolState::Ends& ends_;
    ObjectNode& head_;
};

void setFirstFree(Host& host, Slot slot) {
    host.world.pool.firstFree = slot;
    host.ram.freeObjectList.next = slot == noSlot ? 0 : (objectPool + slot).address;
}

void pushFree(Host& host, Slot slot) {
    host.world.pool.slots[slot].next = host.world.pool.firstFree;
    host.object(slot).header.next = host.ram.freeObjectList.next;
    setFirstFree(host, slot);
}

Slot takeSlot(Host& host) {
    auto& pool = host.world.pool;
    if (!hasFreeSlot(host.world)) {
        const auto victim = *ListView(host.world, List::Unimportant).begin();
        if (victim == noSlot)
            throw c::Fault(fmt::format("all {} objects are in use and none is unimportant, so the game "
                                       "would hang here",
                                       poolSize));
        unloadObject(host, victim);
    }
    const auto slot = pool.firstFree;
    setFirstFree(host, pool.slots[slot].next);
    return slot;
}

/// The game leaves the rest as the slot's last object had it.
void initialise(Host& host, Object& object) {
    const auto self = host.pointerTo(object);
    host.memory.clear(self.address + rawDataOffset, rawDataSlots * 4);
    host.memory.clear(host.pointerTo(object.hitboxRadius).address, sizeof(float) * sizeCount);
    object.activeFlags = bits::active | bits::allocated;
    object.parentObj = self;
    object.prevObj = object.platform = {};
    object.collidedObjInteractTypes = object.bhvStackIndex = object.unused1 = object.unused2 = 0;
    object.numCollidedObjs = object.bhvDelayTimer = object.respawnInfoType = 0;
    object.collisionData = object.respawnInfo = 0;
    object.transform = identityMatrix;
    object.hitboxRadius = defaultSizes[static_cast<std::size_t>(Size::HitboxRadius)];
    object.hitboxHeight = defaultSizes[static_cast<std::size_t>(Size::HitboxHeight)];
    object.oIntangibleTimer = object.oRoom = -1;
    object.oHealth = 2048;
    object.oCollisionDistance = 1000;
    object.oDrawingDistance = host.ram.currLevelNum == tickTockClock ? 2000 : 4000;
    object.oDistanceToMario = 19000;

    auto& graphics = object.header.gfx;
    bits::set(graphics.node.flags, bits::invisible, false);
    graphics.pos = {-10000, -10000, -10000};
    graphics.throwMatrix = {};
}

/// The object is still at the origin, so this is the floor there.
void snapToFloor(Host& host, Object& object) {
    const auto height = object.oFloorHeight = findFloor(host, {}).height;
    if (height + 2 > 0 && height - 10 < 0) {
        object.oPosY = height;
        object.oMoveFlags |= bits::onGround;
    }
}

} // namespace

List listOf(const c::MemoryView& memory, c::Address script) {
    if (!memory.canRead(script, 4))
        throw c::Fault(script == 0
                           ? "the new object's behaviour is null, or is defined nowhere"
                           : fmt::format("0x{:08X} is not the address of a behaviour script", script));
    const auto first = memory.peek<std::uint32_t>(script);
    if (first >> 24 != 0)
        return List::Default;
    if (first >> 16 >= listCount)
        throw c::Fault(
            fmt::format("the script begins with list {}; the lists are 0 to {}", first >> 16, listCount - 1));
    return static_cast<List>(first >> 16);
}

void resetPool(Host& host) {
    host.world.pool = {};
    for (unsigned list = 0; list < listCount; ++list)
        Links(host, static_cast<List>(list)).join(noSlot, noSlot);
    setFirstFree(host, noSlot);
    for (auto slot = poolSize; slot-- > 0;) {
        auto& graphics = host.object(slot).header.gfx;
        graphics.node = {objectNodeType, bits::animated};
        graphics.scale = {1, 1, 1};
        graphics.animInfo.animAccel = 0x10000;
        pushFree(host, slot);
    }
}

Object& createObject(Host& host, c::Address script) {
    const auto list = listOf(host.memory, script);
    auto& pool = host.world.pool;
    const auto running = host.world.frame != 0 ? slotAt(host.ram.currentObject) : noSlot;
    const auto spawner = running != noSlot ? pool.slots[running].id + 1 : 0;
    const auto ancestor = running != noSlot ? pool.slots[running].firstPlacedBy() : 0;
    const auto slot = takeSlot(host);
    pool.slots[slot] = {.live = true,
                        .list = list,
                        .id = pool.created++,
                        .script = script,
                        .spawner = spawner,
                        .descendsFrom = ancestor};
    Links(host, list).append(slot);

    auto& object = host.object(slot);
    initialise(host, object);
    object.behavior = object.curBhvCommand = script;
    bits::set(object.activeFlags, bits::unimportant, list == List::Unimportant);
    if (list == List::GeneralActor || list == List::Pushable || list == List::PoleLike)
        snapToFloor(host, object);
    return object;
}

Object& spawnObject(Host& host, GuestPtr<Object> parent, std::uint32_t model, c::Address script) {
    const auto node = modelNode(host, model);
    const auto area = host.object(parent).header.gfx.areaIndex;
    auto& object = createObject(host, script);
    object.parentObj = parent;

    auto& graphics = object.header.gfx;
    graphics.areaIndex = graphics.activeAreaIndex = area;
    graphics.sharedChild = node;
    graphics.pos = {};
    graphics.angle = {};
    graphics.scale = {1, 1, 1};
    graphics.unk4C = {};
    graphics.animInfo.curAnim = {};
    bits::set<std::int16_t>(graphics.node.flags, bits::drawn | bits::animated, true);
    bits::set(graphics.node.flags, bits::billboard, false);
    return object;
}

void unloadObject(Host& host, Slot slot) {
    if (slot == noSlot || !host.world.pool.slots[slot].live)
        throw c::Fault("only an object that is in the pool and still loaded can be unloaded");
    auto& object = host.object(slot);
    object.activeFlags = 0;
    object.prevObj = {};
    object.header.gfx.throwMatrix = {};
    bits::set<std::int16_t>(object.header.gfx.node.flags, bits::drawn | bits::billboard, false);

    auto& state = host.world.pool.slots[slot];
    state.live = false;
    Links(host, state.list).join(state.previous, state.next);
    pushFree(host, slot);
}

void unloadDeactivated(Host& host) {
    for (const auto list : updateOrder) {
        for (auto walk = ListView(host.world, list).begin(); walk != ListView::end();) {
            const auto slot = *walk;
            ++walk;
            const auto& object = host.object(slot);
            host.ram.currentObject = objectPool + slot;
            if (object.activeFlags & bits::active)
                continue;
            if (!(object.oFlags & bits::persistentRespawn))
                setRespawnBits(host, object, bits::dontRespawn);
            unloadObject(host, slot);
        }
    }
}

GuestPtr<GraphNode> modelNode(const Host& host, std::uint32_t model) {
    if (model >= modelCount)
        throw c::Fault(fmt::format("there is no model {}; the models are 0 to {}",
                                   static_cast<std::int32_t>(model), modelCount - 1));
    return host.ram.loadedGraphNodes[model];
}

int modelOf(const Object& object) {
    const auto index = (object.header.gfx.sharedChild.address - modelNodes.address) / sizeof(GraphNode);
    return index < modelCount ? static_cast<int>(index) : 0;
}

std::vector<Slot> liveSlots(const World& world) {
    return liveSlotsIn<Slot>(world.pool.slots);
}

} // namespace diorama::sm64
