// Loading, and the order of a frame.
#include "plugins/galaxy/runtime/scene.h"

#include "core/c/vm/objects.h"
#include "plugins/galaxy/player/player.h"
#include "plugins/galaxy/runtime/sensors.h"
#include "plugins/galaxy/runtime/stops.h"

#include <cmath>

namespace diorama::galaxy {
namespace {

using Status = Connection::Status;

// The categories, by their numbers in the guest's constants.hpp.
constexpr std::array movesBeforeClipping{1, 2, 22};
constexpr std::array movesBeforeContacts{4, 3};
constexpr std::array movesOfCollision{5, 6, 7, 20, 10, 11, 12, 28, 29, 30, 31};
constexpr std::array animationsOfCollision{0, 1, 2, 3};
constexpr std::array movesBeforePlayer{32, 33, 34, 35, 21, 40, 41};
constexpr std::array movesFromPlayer{37, 38, 42, 43, 44, 39, 13, 14, 15, 19,
                                     17, 16, 36, 23, 24, 25, 9,  26, 27};
constexpr std::array otherAnimations{4, 5, 6, 7, 8, 9, 10, 11, 16, 13, 14, 18, 12, 19};

void serveRequests(World& world, Status waiting) {
    const bool joins = waiting == Status::Joining;
    for (std::uint16_t index = 0; index < world.connections.count; ++index) {
        auto& connection = world.connections.items[index];
        if (connection.status != waiting)
            continue;
        connection.status = joins ? Status::In : Status::Out;
        for (auto* list : {connection.movement < 0 ? nullptr : &world.moving[connection.movement],
                           connection.calcAnim < 0 ? nullptr : &world.animating[connection.calcAnim]}) {
            if (list && joins)
                list->add(index, "objects in one category");
            else if (list)
                list->remove(index);
        }
    }
}

void move(Host& host, std::span<const int> categories) {
    for (const auto category : categories)
        for (const auto index : host.world.moving[category])
            host.callVirtual(host.world.connections.items[index].object, host.build.slots.movement);
}

void animate(Host& host, std::span<const int> categories) {
    for (const auto category : categories)
        for (const auto index : host.world.animating[category])
            host.callVirtual(host.world.connections.items[index].object, host.build.slots.calcAnim);
}

/// The view is 45 degrees high, and 16 by 9.
class ViewVolume {
public:
    explicit ViewVolume(const Viewpoint& view)
        : eye_(view.eye), ahead_(glm::normalize(view.target - view.eye)),
          right_(glm::normalize(glm::cross(ahead_, view.up.value_or(Vec3(0, 1, 0))))),
          up_(glm::cross(right_, ahead_)) {}

    bool excludes(const Vec3& centre, double radius, double far) const {
        constexpr double near = 500;
        constexpr double upSlope = 0.41421356237309503;
        const auto offset = centre - eye_;
        const auto depth = glm::dot(offset, ahead_);
        const auto isBeyond = [&](const Vec3& side, double slope) {
            return std::abs(glm::dot(offset, side)) - depth * slope > radius * std::hypot(1, slope);
        };
        return depth < near - radius || depth > far + radius || isBeyond(up_, upSlope) ||
               isBeyond(right_, upSlope * 16 / 9);
    }

private:
    Vec3 eye_, ahead_, right_, up_;
};

void judgeClipping(Host& host) {
    const ViewVolume view(viewpointOf(host.build, host.world.player));
    const auto& judged = host.world.judged;
    // An actor may change the list as it is told.
    for (std::uint32_t at = 0; at < judged.count; ++at) {
        const auto& state = host.world.actors.items[judged.items[at]];
        const auto& actor = host.memory.view(state.address);
        const auto centre = state.clippingCentre ? host.memory.view(state.clippingCentre) : actor.position;
        const bool isOutside = view.excludes(centre, state.clippingRadius, state.clippingFar);
        if (isOutside != (actor.isClipped != 0))
            host.callVirtual(state.address.address,
                             isOutside ? host.build.slots.startClipped : host.build.slots.endClipped);
    }
}

/// An actor may keep the reference to its row.
void initialise(Host& host, Address object, const guest::Row& row) {
    const auto iterator = host.allocate(sizeof(row));
    host.memory.write(iterator, row);
    host.callVirtual(object, host.build.slots.init, {c::Value::of(iterator)});
}

void place(Host& host, const Spawn& spawn) try {
    const auto& build = host.build;
    if (spawn.isGround())
        addGround(host, spawn);
    else
        createObject(host, spawn.type ? c::findFactory(*build.program, *spawn.type).value() : *spawn.creator,
                     build.text(spawn.row, "name"), spawn.row);
} catch (const Halt& halt) {
    if (!stopAfter(host, halt, 0))
        throw;
}

} // namespace

void addGround(Host& host, const Spawn& spawn) {
    const auto& build = host.build;
    if (!build.bodies[*spawn.body].body.collision)
        return;
    const auto turn = turnOf(build.anglesOf(spawn.row)) * build.vector(spawn.row, "scale", 1).x;
    addStillGround(host, *spawn.body, Transform::of(turn, build.pointOf(spawn.row)));
}

void addStillGround(Host& host, std::size_t body, const Transform& place) {
    host.world.solids.add({static_cast<std::uint32_t>(body), host.world.systemSensor, place, 1},
                          "pieces of collision");
}

void createObject(Host& host, c::FunctionId creator, std::string_view name, const guest::Row& row) {
    const auto first = host.world.actors.count;
    const auto object =
        host.call(c::Program::addressOf(creator), {c::Value::of(host.keepText(name))}).as<Address>();
    // A checkout's table also has objects that are no actors.
    for (auto index = first; index < host.world.actors.count; ++index)
        if (auto& state = host.world.actors.items[index]; state.address.address == object)
            state.spawn = host.world.spawning;
    host.noteMaker(object, first);
    initialise(host, object, row);
}

void createActor(Host& host, const c::Record& type, std::string_view name, const guest::Row& row) {
    createObject(host, c::findFactory(*host.build.program, type).value(), name, row);
}

void loadScene(Host& host) {
    auto& world = host.world;
    const auto& build = host.build;
    host.machine.beginSetup();
    world.switches = host.allocate(static_cast<std::uint32_t>(128 * (build.stage->zones.size() + 1)));
    host.callNamed("previewCreateDirectors");
    createPlayer(host);
    world.systemSensor = host.callNamed("previewCreateMessageSensor").as<GuestPtr<guest::Sensor>>();
    if (const auto blocks = build.findBody(blocksName))
        addStillGround(host, *blocks, Transform::of(Turn(1), {}));
    for (const auto function : build.program->initialisers)
        host.call(c::Program::addressOf(function), {});
    for (const auto& spawn : build.spawns) {
        ++world.spawning;
        place(host, spawn);
    }
    world.spawning = 0;
    for (std::uint32_t at = 0; at < world.objects.count; ++at)
        host.callVirtual(world.objects.items[at].address, build.slots.initAfterPlacement);
    // It goes on from where a sleeper stopped it.
    for (bool isDone = false; !isDone;) {
        try {
            host.callNamed("previewWakeOrSleep");
            isDone = true;
        } catch (const Halt& halt) {
            if (!stopAfter(host, halt, 0))
                throw;
        }
    }
    serveRequests(world, Status::Joining);
    host.machine.endSetup();
}

void playFrame(Host& host, const Input& input) {
    host.world.messages.beginFrame();
    if (input.puppet)
        placePlayer(host, *input.puppet);
    move(host, movesBeforeClipping);
    judgeClipping(host);
    serveRequests(host.world, Status::Joining);
    serveRequests(host.world, Status::Leaving);
    move(host, movesBeforeContacts);
    findContacts(host);
    move(host, movesOfCollision);
    animate(host, animationsOfCollision);
    move(host, movesBeforePlayer);
    if (host.build.hasStandIn)
        moveStandIn(host, input.buttons);
    move(host, movesFromPlayer);
    serveRequests(host.world, Status::Leaving);
    animate(host, otherAnimations);
}

} // namespace diorama::galaxy
