#include "plugins/galaxy/runtime/stops.h"

#include "core/c/vm/objects.h"
#include "plugins/galaxy/checkout/actor_sources.h"
#include "plugins/galaxy/runtime/scene.h"
#include "plugins/galaxy/runtime/sensors.h"

#include <utility>

namespace diorama::galaxy {
namespace {

void takeOut(Host& host, Address object) {
    host.memory.edit(GuestPtr<guest::Object>{object}).flags |= stoppedFlag;
    for (const auto& state : host.world.actors) {
        if (state.address.address != object)
            continue;
        auto& actor = host.memory.edit(state.address);
        actor.isDead = true;
        for (const auto address : sensorsOf(host.memory, actor)) {
            auto& sensor = host.memory.edit(address);
            sensor.isValidBySystem = false;
            sensor.contactCount = 0;
            relistSensor(host, address);
        }
    }
}

/// What stands on it must not fall, so collision that it has not made yet becomes ground.
void keepGround(Host& host, OptionalIndex owner) {
    const auto& spawn = host.build.spawns[owner - 1];
    if (spawn.body && std::ranges::none_of(host.world.solids, [&](const SolidState& solid) {
            return solid.isOn && solid.sensor &&
                   host.world.ownerOf(host.memory.view(solid.sensor).host.address) == owner;
        }))
        addGround(host, spawn);
}

void report(Host& host, const Stopped& stopped, Address object) {
    const auto& build = host.build;
    const auto* type = c::dynamicClassOf(*build.program, host.memory, object);
    const auto row = stopped.spawn != 0 ? build.spawns[stopped.spawn - 1].row : guest::Row();
    const auto name = stopped.spawn != 0 ? build.text(row, "name")
                      : type             ? std::string_view(type->tag)
                                         : "an object";
    auto& warning = host.observer.diagnostics.warning(stopped.spawn != 0 ? build.spanOf(row) : stopped.span,
                                                      "'{}' does not run: {}", name, stopped.reason);
    if (stopped.spawn != 0)
        warning.placement = build.placementOf(row);
    if (stopped.spawn != 0 && stopped.span.file)
        warning.notes.push_back({stopped.span, "it stops here"});
    if (host.stops)
        host.stops->push_back(stopped);
}

} // namespace

bool stopAfter(Host& host, const Halt& halt, Address object) {
    auto& world = host.world;
    const auto& build = host.build;
    const auto entered = std::exchange(world.entered, 0);
    if (!halt.error || !build.actors)
        return false;
    const auto* gap = c::gapThatCaused(*build.program, *halt.error);
    const auto culprit = entered != 0 ? entered : object;
    const auto owner = world.spawning != 0 ? world.spawning : world.ownerOf(culprit);
    // A mistake in the user's own actor is theirs to see, as outside a checkout.
    if (owner == 0 ? culprit == 0 || culprit == world.actors.items[0].address.address
                   : !gap && !build.spawns[owner - 1].creator)
        return false;
    const auto span = gap && gap->error.file && !gap->error.file.isBuiltIn() ? gap->error : halt.error->span;
    report(host,
           {owner, gap ? build.actors->explain(*gap) : halt.error->message,
            span.file && span.file.isBuiltIn() ? Span() : span, gap != nullptr},
           culprit);
    if (owner == 0) {
        takeOut(host, culprit);
        return true;
    }
    for (const auto& each : world.objects)
        if (each.owner == owner)
            takeOut(host, each.address);
    if (std::ranges::count(world.stoppedSpawns, owner) == 0)
        world.stoppedSpawns.add(owner, "objects that do not run");
    keepGround(host, owner);
    return true;
}

} // namespace diorama::galaxy
