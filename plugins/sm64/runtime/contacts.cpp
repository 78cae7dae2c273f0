#include "plugins/sm64/runtime/contacts.h"

#include "plugins/sm64/runtime/flags.h"
#include "plugins/sm64/runtime/pool.h"

namespace diorama::sm64 {
namespace {

constexpr float destructiveRange = 2000;

struct Cylinder {
    float radius;
    float height;
};

/// The sides must overlap, but the ends may just touch.
bool overlap(const Object& a, Cylinder first, const Object& b, Cylinder second) {
    if (!(first.radius + second.radius > lateralLength({a.oPosX - b.oPosX, 0, a.oPosZ - b.oPosZ})))
        return false;
    const auto baseOfA = a.oPosY - a.hitboxDownOffset;
    const auto baseOfB = b.oPosY - b.hitboxDownOffset;
    return !(baseOfA > second.height + baseOfB) && !(first.height + baseOfA < baseOfB);
}

bool hasRoomForContact(const Object& object) {
    return static_cast<std::size_t>(object.numCollidedObjs) < object.collidedObjs.size();
}

void record(Host& host, Object& object, const Object& other) {
    object.collidedObjs[object.numCollidedObjs++] = host.pointerTo(other);
    object.collidedObjInteractTypes |= other.oInteractType;
}

void testPair(Host& host, Object& a, Object& b) {
    if (b.oIntangibleTimer != 0 || !hasRoomForContact(a) || !hasRoomForContact(b) ||
        !overlap(a, {a.hitboxRadius, a.hitboxHeight}, b, {b.hitboxRadius, b.hitboxHeight}))
        return;
    record(host, a, b);
    record(host, b, a);
    if (b.hurtboxRadius != 0 && host.pointerTo(a) == host.ram.marioObject)
        bits::set(b.oInteractionSubtype, bits::delayInvincibility,
                  !overlap(a, {a.hurtboxRadius, a.hitboxHeight}, b, {b.hurtboxRadius, b.hurtboxHeight}));
}

/// Each object of `list` against those after it, then against all of `others`.
void testList(Host& host, List list, std::initializer_list<List> others) {
    const auto& slots = host.world.pool.slots;
    for (const auto slot : ListView(host.world, list)) {
        auto& object = host.object(slot);
        if (object.oIntangibleTimer != 0)
            continue;
        if (list == List::Destructive &&
            (!(object.oDistanceToMario < destructiveRange) || (object.activeFlags & bits::harmless)))
            continue;
        for (auto later = slots[slot].next; later != noSlot; later = slots[later].next)
            testPair(host, object, host.object(later));
        for (const auto other : others)
            for (const auto member : ListView(host.world, other))
                testPair(host, object, host.object(member));
    }
}

} // namespace

void findContacts(Host& host) {
    for (const auto list : contactLists) {
        for (const auto slot : ListView(host.world, list)) {
            auto& object = host.object(slot);
            object.numCollidedObjs = 0;
            object.collidedObjInteractTypes = 0;
            object.oIntangibleTimer -= object.oIntangibleTimer > 0 ? 1 : 0;
        }
    }
    testList(
        host, List::Player,
        {List::PoleLike, List::Level, List::GeneralActor, List::Pushable, List::Surface, List::Destructive});
    testList(host, List::Destructive, {List::GeneralActor, List::Pushable, List::Surface});
    testList(host, List::Pushable, {});
}

} // namespace diorama::sm64
