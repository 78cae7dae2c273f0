#include "plugins/sm64/runtime/contacts.h"

#include "core/geometry/sphere_list.h"
#include "plugins/sm64/runtime/flags.h"
#include "plugins/sm64/runtime/pool.h"

#include <algorithm>
#include <set>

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
    if (!hasRoomForContact(a) || !hasRoomForContact(b) ||
        !overlap(a, {a.hitboxRadius, a.hitboxHeight}, b, {b.hitboxRadius, b.hitboxHeight}))
        return;
    record(host, a, b);
    record(host, b, a);
    if (b.hurtboxRadius != 0 && host.pointerTo(a) == host.ram.marioObject)
        bits::set(b.oInteractionSubtype, bits::delayInvincibility,
                  !overlap(a, {a.hurtboxRadius, a.hitboxHeight}, b, {b.hurtboxRadius, b.hurtboxHeight}));
}

using Pairs = std::set<std::pair<ObjectId, ObjectId>>;

Pairs touchingPairs(const Host& host) {
    const auto& slots = host.world.pool.slots;
    Pairs pairs;
    for (const auto list : contactLists)
        for (const auto slot : ListView(host.world, list))
            for (int at = 0; at < std::min<int>(host.object(slot).numCollidedObjs, 4); ++at)
                if (const auto other = slotAt(host.object(slot).collidedObjs[at]); other != noSlot)
                    pairs.insert(std::minmax(slots[slot].id, slots[other].id));
    return pairs;
}

class ContactFinder {
public:
    /// Clears the last frame's contacts, and gathers the objects that are tangible in this one.
    explicit ContactFinder(Host& host) : host_(host) {
        for (const auto list : contactLists) {
            const auto first = circles_.size();
            for (const auto slot : ListView(host.world, list)) {
                auto& object = host.object(slot);
                object.numCollidedObjs = 0;
                object.collidedObjInteractTypes = 0;
                object.oIntangibleTimer -= object.oIntangibleTimer > 0 ? 1 : 0;
                if (object.oIntangibleTimer != 0)
                    continue;
                objects_[circles_.size()] = &object;
                circles_.add({object.oPosX, 0, object.oPosZ}, object.hitboxRadius);
            }
            rangeOf(list) = {first, circles_.size()};
        }
    }

    /// Each object of `list` against those after it, then against all of `others`.
    void test(List list, std::initializer_list<List> others) {
        const auto own = rangeOf(list);
        for (auto index = own.first; index < own.end; ++index) {
            if (list == List::Destructive && (!(objects_[index]->oDistanceToMario < destructiveRange) ||
                                              (objects_[index]->activeFlags & bits::harmless)))
                continue;
            testAgainst(index, {index + 1, own.end});
            for (const auto other : others)
                testAgainst(index, rangeOf(other));
        }
    }

private:
    struct Range {
        std::size_t first = 0, end = 0;
    };

    Range& rangeOf(List list) { return lists_[static_cast<std::size_t>(list)]; }

    void testAgainst(std::size_t index, Range others) {
        circles_.forEachNear(index, others.first, others.end,
                             [&](std::size_t other) { testPair(host_, *objects_[index], *objects_[other]); });
    }

    Host& host_;
    /// These two are in step, and hold one list after another.
    std::array<Object*, poolSize> objects_{};
    SphereList circles_;
    std::array<Range, listCount> lists_{};
};

} // namespace

void findContacts(Host& host) {
    const auto before = host.observer.onEvent ? touchingPairs(host) : Pairs();
    ContactFinder finder(host);
    finder.test(List::Player, {List::PoleLike, List::Level, List::GeneralActor, List::Pushable, List::Surface,
                               List::Destructive});
    finder.test(List::Destructive, {List::GeneralActor, List::Pushable, List::Surface});
    finder.test(List::Pushable, {});
    if (host.observer.onEvent)
        for (const auto& pair : touchingPairs(host))
            if (!before.contains(pair))
                host.observer.onEvent(
                    {"their hitboxes meet", {}, Event::Kind::Contact, pair.first, pair.second});
}

} // namespace diorama::sm64
