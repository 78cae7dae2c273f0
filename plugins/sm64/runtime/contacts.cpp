#include "plugins/sm64/runtime/contacts.h"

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

/// What it takes to rule a pair out, packed closely, since a list of 200 makes 20,000 pairs.
struct Body {
    float x, z, radius;
    Object* object;
};
using Bodies = std::span<const Body>;

/// With room to spare for rounding: `overlap` has the last word.
bool areFarApart(const Body& a, const Body& b) {
    const auto dx = a.x - b.x;
    const auto dz = a.z - b.z;
    const auto reach = a.radius + b.radius;
    return dx * dx + dz * dz > reach * reach * 1.01F + 1;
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
        std::size_t count = 0;
        for (const auto list : contactLists) {
            const auto first = count;
            for (const auto slot : ListView(host.world, list)) {
                auto& object = host.object(slot);
                object.numCollidedObjs = 0;
                object.collidedObjInteractTypes = 0;
                object.oIntangibleTimer -= object.oIntangibleTimer > 0 ? 1 : 0;
                if (object.oIntangibleTimer == 0)
                    bodies_[count++] = {object.oPosX, object.oPosZ, object.hitboxRadius, &object};
            }
            bodiesOf(list) = Bodies(bodies_).subspan(first, count - first);
        }
    }

    /// Each object of `list` against those after it, then against all of `others`.
    void test(List list, std::initializer_list<List> others) {
        for (auto later = bodiesOf(list); !later.empty();) {
            const auto body = later.front();
            later = later.subspan(1);
            if (list == List::Destructive && (!(body.object->oDistanceToMario < destructiveRange) ||
                                              (body.object->activeFlags & bits::harmless)))
                continue;
            testAgainst(body, later);
            for (const auto other : others)
                testAgainst(body, bodiesOf(other));
        }
    }

private:
    Bodies& bodiesOf(List list) { return lists_[static_cast<std::size_t>(list)]; }

    void testAgainst(Body body, Bodies others) {
        for (const auto& other : others)
            if (!areFarApart(body, other))
                testPair(host_, *body.object, *other.object);
    }

    Host& host_;
    std::array<Body, poolSize> bodies_{};
    std::array<Bodies, listCount> lists_{};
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
