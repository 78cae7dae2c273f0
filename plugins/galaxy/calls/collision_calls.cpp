#include "plugins/galaxy/calls/calls.h"

#include "plugins/galaxy/runtime/world.h"

#include <cmath>

namespace diorama::galaxy {
namespace {

using c::Call;
using ActorPtr = GuestPtr<guest::Actor>;

constexpr std::size_t usualRoom = 32;
constexpr std::uint32_t noSolid = UINT32_MAX;
/// The cosine of 70 degrees.
constexpr float wallLimit = 0.34202015F;

std::uint32_t addCollision(Call& call, Address nameAddress, GuestPtr<guest::Sensor> sensor) {
    auto& host = call.host<Host>();
    const auto name = host.memory.readString(nameAddress);
    const auto body = host.build.findBody(name);
    const bool isAbsent = !body || !host.build.bodies[*body].body.collision;
    // The stock actors' collision is on the disc, and they can move without it.
    if (isAbsent && host.build.actors) {
        if (host.observer.onEvent)
            host.observer.onEvent({fmt::format("there is no collision named '{}'", name), call.span()});
        return noSolid;
    }
    if (isAbsent)
        call.fail("there is no collision named '{0}'; add {0}.kcl, or a mesh of that name, to the level",
                  name);
    if (sensor)
        if (auto& model = host.stateOf(host.memory.view(sensor).host).model; model == 0)
            model = static_cast<OptionalIndex>(*body + 1);
    host.world.solids.add({static_cast<std::uint32_t>(*body), sensor}, "pieces of collision");
    return host.world.solids.count - 1;
}

void placeCollision(Call& call, std::uint32_t index, GuestPtr<Transform> matrix, float scale, bool isOn) {
    auto& solids = call.host<Host>().world.solids;
    if (index == noSolid)
        return;
    if (index >= solids.count)
        call.fail("this pointer does not lead to CollisionParts that were constructed");
    const auto place = call.memory().read(matrix);
    solids.items[index].place = Transform::of(place.turn() * scale, place.position());
    solids.items[index].isOn = isOn;
}

guest::Face faceOf(const World& world, const Contact& contact) {
    return {contact.solid, world.solids.items[contact.solid].sensor, contact.normal};
}

/// How far the ground that it stood on has taken a point since then.
Vec3f carriedBy(const World& world, const guest::Binder& binder, const Vec3f& point) {
    const auto index = static_cast<std::uint32_t>(binder.ground.face.solid);
    if (index >= world.solids.count || !world.solids.items[index].isOn)
        return {};
    const auto& place = world.solids.items[index].place;
    return place == binder.groundPlace ? Vec3f(0) : place.apply(binder.groundPlace.undo(point)) - point;
}

/// `skipped` lists the solids that the actor passes through, and ends with -1.
void bindActor(Call& call, ActorPtr address, GuestPtr<Vec3f> offset, GuestPtr<std::int32_t> skipped) {
    auto& host = call.host<Host>();
    auto& actor = host.memory.edit(address);
    auto& binder = host.memory.edit(actor.binder);
    if (!isFinite(actor.position + actor.velocity))
        call.fail("this actor's position or velocity is not a number");
    actor.position += carriedBy(host.world, binder, actor.position);
    const auto up = binder.turn ? host.memory.view(binder.turn).column(1) : Vec3f(0, 1, 0);
    const auto centre = actor.position + (offset ? host.memory.read(offset) : up * binder.offsetY);
    auto solids = host.solids();
    for (; skipped && host.memory.read(skipped) >= 0; skipped = skipped + 1)
        std::erase_if(solids, [&](const Solid& solid) { return solid.index == host.memory.read(skipped); });
    auto sweep = sweepSphere(solids, centre, binder.radius, actor.velocity,
                             binder.planes == 0 ? usualRoom : binder.planes);
    actor.position += sweep.moved;
    binder.push = sweep.push;
    binder.ground = binder.wall = binder.roof = {};
    std::ranges::stable_sort(sweep.contacts,
                             [](const Contact& a, const Contact& b) { return a.depth > b.depth; });
    for (const auto& contact : sweep.contacts) {
        const auto along = glm::dot(contact.normal, actor.gravity);
        auto& hit = std::abs(along) < wallLimit ? binder.wall : along < 0 ? binder.ground : binder.roof;
        if (hit.face.solid < 0)
            hit = {faceOf(host.world, contact), contact.point};
    }
    if (binder.ground.face.solid >= 0)
        binder.groundPlace = host.world.solids.items[binder.ground.face.solid].place;
}

bool castRayFor(Call& call, GuestPtr<Vec3f> from, GuestPtr<Vec3f> along, ActorPtr except,
                GuestPtr<Vec3f> point, GuestPtr<guest::Face> face) {
    auto& host = call.host<Host>();
    const auto hit = castRay(host.solids(except), host.memory.read(from), host.memory.read(along));
    if (hit && point)
        host.memory.write(point, hit->point);
    if (hit && face)
        host.memory.write(face, faceOf(host.world, *hit));
    return hit.has_value();
}

} // namespace

void addCollisionCalls(c::Natives& natives) {
    natives["Preview::addCollision"] = c::bind(addCollision);
    natives["Preview::placeCollision"] = c::bind(placeCollision);
    natives["Preview::bind"] = c::bind(bindActor);
    natives["Preview::castRay"] = c::bind(castRayFor);
}

} // namespace diorama::galaxy
