// Objects and their lists, clipping, sensors, the log and arithmetic.
#include "plugins/galaxy/calls/calls.h"

#include "core/c/vm/objects.h"
#include "plugins/galaxy/player/player.h"
#include "plugins/galaxy/runtime/events.h"
#include "plugins/galaxy/runtime/sensors.h"

namespace diorama::galaxy {
namespace {

using c::Call;
using ActorPtr = GuestPtr<guest::Actor>;
using Status = Connection::Status;

void log(Call& call, Address function, ActorPtr actor, Address subject) {
    auto& host = call.host<Host>();
    if (!host.observer.onEvent)
        return;
    const auto* type = c::dynamicClassOf(*host.build.program, host.memory, actor.address);
    host.observer.onEvent(
        {fmt::format("{}{}{}{}{}", type ? type->tag : "", type ? ": " : "", host.memory.peekString(function),
                     subject != 0 ? " " : "", subject != 0 ? host.memory.peekString(subject) : ""),
         call.span()});
}

float drawRandom(Call& call) {
    auto& state = call.host<Host>().world.random;
    state = state * 0x19660D + 0x3C6EF35F;
    return static_cast<float>(state >> 9) / (1 << 23);
}

void addObject(Call& call, Address object) {
    auto& host = call.host<Host>();
    auto& world = host.world;
    world.objects.add({object, world.spawning != 0 ? world.spawning : world.ownerOf(host.running)},
                      "objects");
}

std::uint32_t addActor(Call& call, ActorPtr actor) {
    auto& actors = call.host<Host>().world.actors;
    if (actors.count == actors.items.size())
        call.fail("there are more than {} actors, which is the game's limit", maxActors);
    actors.add({.address = actor, .clippingRadius = 300, .clippingFar = 10'000}, "actors");
    return actors.count - 1;
}

void connect(Call& call, GuestPtr<guest::Object> object, std::int32_t movement, std::int32_t calcAnim) {
    auto& connections = call.host<Host>().world.connections;
    if (movement < -1 || movement >= int{movementCategories} || calcAnim < -1 ||
        calcAnim >= int{calcAnimCategories})
        call.fail("the scene has no categories {} and {}", movement, calcAnim);
    call.memory().edit(object).connection = static_cast<std::int16_t>(connections.count);
    // Only an actor waits until it appears.
    const auto* type = c::dynamicClassOf(call.machine().program(), call.memory(), object.address);
    const bool waits = type && c::derivesFrom(*type, "LiveActor");
    connections.add({object.address, movement, calcAnim, waits ? Status::Out : Status::Joining},
                    "objects in the scene");
}

void askToMove(Call& call, GuestPtr<guest::Object> object, bool moves) {
    auto& connections = call.host<Host>().world.connections;
    const auto index = static_cast<std::uint32_t>(call.memory().view(object).connection);
    if (index >= connections.count)
        return;
    auto& status = connections.items[index].status;
    if (status == Status::In || status == Status::Leaving)
        status = moves ? Status::In : Status::Leaving;
    else
        status = moves ? Status::Joining : Status::Out;
}

void judgeClipping(Call& call, ActorPtr actor, bool isJudged) {
    auto& host = call.host<Host>();
    if (std::exchange(host.stateOf(actor).isJudged, isJudged) == isJudged)
        return;
    const auto index = static_cast<std::uint16_t>(host.memory.view(actor).index);
    if (isJudged)
        host.world.judged.add(index, "actors");
    else
        host.world.judged.remove(index);
}

void setModel(Call& call, ActorPtr actor, Address name) {
    auto& host = call.host<Host>();
    if (const auto body = host.build.findBody(name != 0 ? host.memory.readString(name) : ""))
        host.stateOf(actor).model = static_cast<OptionalIndex>(*body + 1);
}

/// It only looks at the offset, so that editing that needs no replay: the next frame places it anew.
void placeSensor(Call& call, GuestPtr<guest::Sensor> address, GuestPtr<Vec3f> origin,
                 GuestPtr<Transform> turn) {
    auto& memory = call.memory();
    auto& sensor = memory.edit(address);
    sensor.position = memory.view(origin) + (turn ? memory.view(turn).turn() * sensor.offset : sensor.offset);
}

void addArithmetic(c::Natives& natives) {
    natives["MR::sinDegree"] = c::bind([](Call&, float degrees) { return sinDegree(degrees); });
    natives["MR::cosDegree"] = c::bind([](Call&, float degrees) { return cosDegree(degrees); });
    natives["Preview::random"] = c::bind(drawRandom);
    natives["Preview::makeRotation"] = c::bind([](Call& call, Address out, GuestPtr<Vec3f> degrees) {
        call.memory().write(out, Transform::of(turnOf(call.memory().read(degrees)), {}));
    });
    natives["Preview::makeYaw"] = c::bind([](Call& call, Address out, float degrees) {
        call.memory().write(out, Transform::of(turnOfShortAngles({0, degrees, 0}), {}));
    });
}

} // namespace

void addSceneCalls(c::Natives& natives) {
    addArithmetic(natives);
    natives["Preview::stop"] = [](Call& call) { call.fail("{}", call.stringArg(0)); };
    natives["Preview::log"] = c::bind(log);
    natives["Preview::noteAnimation"] = [](Call& call) { call.host<Host>().world.hasAnimated = 1; };
    natives["Preview::addObject"] = c::bind(addObject);
    natives["Preview::enter"] = c::bind(
        [](Call& call, Address object) { return std::exchange(call.host<Host>().world.entered, object); });
    natives["Preview::addActor"] = c::bind(addActor);
    natives["Preview::actorAt"] = c::bind([](Call& call, std::uint32_t index) {
        const auto& actors = call.host<Host>().world.actors;
        return index < actors.count ? actors.items[index].address : ActorPtr();
    });
    natives["Preview::connect"] = c::bind(connect);
    natives["Preview::askToMove"] = c::bind(askToMove);
    natives["Preview::judgeClipping"] = c::bind(judgeClipping);
    natives["Preview::setClippingSphere"] =
        c::bind([](Call& call, ActorPtr actor, float radius, GuestPtr<Vec3f> centre) {
            auto& state = call.host<Host>().stateOf(actor);
            state.clippingRadius = radius;
            state.clippingCentre = centre;
        });
    natives["Preview::setClippingFar"] = c::bind(
        [](Call& call, ActorPtr actor, float far) { call.host<Host>().stateOf(actor).clippingFar = far; });
    natives["Preview::setModel"] = c::bind(setModel);
    natives["Preview::relistSensor"] =
        c::bind([](Call& call, GuestPtr<guest::Sensor> sensor) { relistSensor(call.host<Host>(), sensor); });
    natives["Preview::noteMessage"] =
        c::bind([](Call& call, std::uint32_t message, GuestPtr<guest::Sensor> sender,
                   GuestPtr<guest::Sensor> receiver, bool isAccepted) {
            tellOfMessage(call.host<Host>(), message, sender, receiver, isAccepted);
            return isAccepted;
        });
    natives["Preview::placeSensor"] = c::bind(placeSensor);
    natives["Preview::refuseSensor"] = [](Call& call) {
        const auto room = call.arg<std::int32_t>(1);
        call.fail("more sensors are added than declared: '{}' needs initHitSensor({}), not initHitSensor({})",
                  call.stringArg(0), room + 1, room);
    };
    natives["Preview::messagePlayer"] =
        c::bind([](Call& call, std::uint32_t message, GuestPtr<guest::Sensor> sender) {
            return messagePlayer(call.host<Host>(), message, sender);
        });
}

} // namespace diorama::galaxy
