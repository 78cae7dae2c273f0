#include "plugins/galaxy/runtime/world.h"

#include "core/c/vm/objects.h"
#include "plugins/galaxy/runtime/debugging.h"
#include "plugins/galaxy/runtime/stops.h"

namespace diorama::galaxy {
namespace {

/// For one call from the engine into an object.
constexpr std::uint64_t maxSteps = 4'000'000;

/// A fault in the engine's own guest code is shown at the object's class, and any fault names its row.
void attribute(const Host& host, Diagnostic& error, Address object) {
    const auto* type = c::dynamicClassOf(*host.build.program, host.memory, object);
    auto spawn = host.world.spawning;
    for (const auto& actor : host.world.actors)
        if (actor.address.address == object && actor.spawn != 0)
            spawn = actor.spawn;
    const auto isUsers = [](Span span) { return span.file && !span.file.isBuiltIn(); };
    if (!isUsers(error.span) && type)
        error.span = type->span;
    if (spawn == 0)
        return;
    const auto& row = host.build.spawns[spawn - 1].row;
    error.placement = host.build.placementOf(row);
    if (isUsers(error.span))
        error.notes.push_back(
            {host.build.spanOf(row), fmt::format("in this {}", host.build.text(row, "name"))});
    else
        error.span = host.build.spanOf(row);
}

} // namespace

c::RunSettings Host::settings() {
    return {.maxSteps = maxSteps,
            .stop = observer.stop,
            .host = this,
            .output =
                [this](std::string_view text) {
                    if (observer.onEvent)
                        observer.onEvent({std::string(text.substr(0, text.find_last_not_of('\n') + 1))});
                },
            .debugger = observer.debugger};
}

c::Value Host::call(Address function, std::initializer_list<c::Value> arguments, Address about) {
    const DebuggedCall debugged(*this, about);
    auto outcome = machine.callAddress(function, arguments, settings());
    if (outcome.kind == c::Outcome::Kind::Returned)
        return outcome.value;
    if (outcome.kind == c::Outcome::Kind::Cancelled)
        throw Halt{};
    if (outcome.kind == c::Outcome::Kind::Exited)
        outcome.trap.message = "the code called 'exit', which a game cannot do";
    attribute(*this, outcome.trap, about);
    throw Halt{std::move(outcome.trap)};
}

c::Value Host::callNamed(std::string_view name, std::initializer_list<c::Value> arguments) {
    return call(c::Program::addressOf(build.program->findFunction(name).value()), arguments);
}

c::Value Host::callVirtual(Address object, std::uint32_t slot,
                           std::initializer_list<c::Value> arguments) try {
    if (build.actors && (memory.view(GuestPtr<guest::Object>{object}).flags & stoppedFlag) != 0)
        return {};
    running = object;
    if (!c::dynamicClassOf(*build.program, memory, object)) {
        Diagnostic error{.message = "something has written over the start of this object"};
        attribute(*this, error, object);
        throw Halt{std::move(error)};
    }
    std::array<c::Value, 3> rest{};
    std::ranges::copy(arguments, rest.begin());
    const auto count = world.actors.count;
    const auto result = call(c::virtualFunction(memory, object, slot),
                             {c::Value::of(object), rest[0], rest[1], rest[2]}, object);
    if (world.actors.count != count)
        noteMaker(object, count);
    return result;
} catch (const Halt& halt) {
    if (!stopAfter(*this, halt, object))
        throw;
    return {};
}

void Host::noteMaker(Address object, std::uint32_t first) {
    const auto* maker = std::ranges::find(world.actors, object,
                                          [](const ActorState& state) { return state.address.address; });
    for (auto* made = world.actors.begin() + first; maker != world.actors.end() && made != world.actors.end();
         ++made)
        if (made != maker && made->maker == 0)
            made->maker = static_cast<OptionalIndex>(maker - world.actors.begin() + 1);
}

Address Host::allocate(std::uint32_t bytes) {
    const auto block = machine.heap().allocate(bytes);
    if (block == 0)
        throw c::Fault("out of memory: the preview's heap is full");
    memory.clear(block, bytes);
    return block;
}

Address Host::keepText(std::string_view text) {
    const auto block = allocate(static_cast<std::uint32_t>(text.size()) + 1);
    memory.writeBytes(block, text);
    return block;
}

ActorState& Host::stateOf(GuestPtr<guest::Actor> actor) {
    const auto index = memory.view(actor).index;
    if (index >= world.actors.count || world.actors.items[index].address != actor)
        throw c::Fault("this pointer does not lead to a LiveActor that was constructed");
    return world.actors.items[index];
}

std::vector<Solid> Host::solids(GuestPtr<guest::Actor> except) const {
    std::vector<Solid> found;
    for (std::uint32_t index = 0; index < world.solids.count; ++index) {
        const auto& solid = world.solids.items[index];
        if (solid.isOn && !(except && solid.sensor && memory.view(solid.sensor).host == except))
            found.push_back({build.bodies[solid.body].body.collision.get(), solid.place,
                             static_cast<std::int32_t>(index)});
    }
    return found;
}

std::optional<Vec3f> gravityAt(const Build& build, const World& world, const Vec3f& point) {
    std::optional<Vec3f> sum;
    int priority = 0;
    for (std::size_t index = 0; index < build.fields.size(); ++index) {
        const auto& field = build.fields[index].field;
        const auto pull =
            world.fieldIsOn[index] && field.priority >= priority ? field.pullAt(point) : std::nullopt;
        if (!pull)
            continue;
        sum = sum && field.priority == priority ? *sum + *pull : *pull;
        priority = field.priority;
    }
    return sum ? std::optional(unitOrZero(*sum)) : std::nullopt;
}

} // namespace diorama::galaxy
