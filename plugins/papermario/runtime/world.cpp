#include "plugins/papermario/runtime/world.h"

#include "plugins/papermario/npc/npcs.h"

#include <algorithm>

namespace diorama::papermario {

std::optional<PlacementId> Build::placementAt(Address address) const {
    const auto found = placements.find(address);
    return found == placements.end() ? std::nullopt : std::optional(found->second);
}

std::string Build::symbolAt(Address address) const {
    const auto* global = program().globalAt(address);
    return global ? global->name : "";
}

const ObjectType* Build::findType(std::string_view key) const {
    const auto found = std::ranges::find(types, key, &ObjectType::key);
    return found == types.end() ? nullptr : &*found;
}

View::View(const Build& built, const Arena& bytes)
    : build(built), arena(bytes), world(bytes.at<World>(0)), memory(built.program(), bytes, world.machine),
      ram(memory.view(GuestPtr<Ram>{Ram::address})) {}

Host::Host(const Build& built, Arena& bytes, Observer& outside)
    : build(built), arena(bytes), observer(outside), world(bytes.at<World>(0)),
      machine(built.program(), bytes, world.machine), memory(machine.memory()),
      ram(memory.edit(GuestPtr<Ram>{Ram::address})) {}

c::Value Host::call(Address function, std::initializer_list<c::Value> arguments) {
    if (native)
        return native->invokeAddress(function, arguments);
    // Any function may be one that runs only once, so an edit to any that has run is replayed.
    machine.beginSetup();
    auto outcome = machine.callAddress(
        function, {arguments.begin(), arguments.size()},
        {.maxSteps = 2'000'000, .stop = observer.stop, .host = this, .debugger = observer.debugger});
    machine.endSetup();
    if (outcome.kind == c::Outcome::Kind::Returned)
        return outcome.value;
    if (outcome.kind == c::Outcome::Kind::Cancelled)
        throw Halt{};
    if (outcome.kind != c::Outcome::Kind::Trapped)
        fail("the map's code ended the program");
    if (!outcome.trap.span.file || outcome.trap.span.file.isBuiltIn())
        throw c::Fault(outcome.trap.message);
    if (const auto line = where(); line.file && !line.file.isBuiltIn())
        outcome.trap.notes.push_back({line, "reached from here"});
    throw Halt{std::move(outcome.trap)};
}

Address Host::allocate(std::uint32_t bytes) {
    const auto block = machine.heap().allocate(bytes);
    if (!block)
        fail("the game's heap has no room for {} more bytes", bytes);
    memory.clear(block, bytes);
    return block;
}

Span Host::where() const {
    if (native)
        if (const auto span = native->span(); span.file && !span.file.isBuiltIn())
            return span;
    return build.compiled.spanAt(blame);
}

void Host::log(std::string text) {
    if (observer.onEvent)
        observer.onEvent({std::move(text), where()});
}

void Host::tell(Event::Kind kind, std::string text, ObjectId from, ObjectId to) {
    if (observer.onEvent)
        observer.onEvent({std::move(text), where(), kind, from, to});
}

void Host::noteTouch(ObjectId object) {
    if (world.touches.begins(0, object))
        tell(Event::Kind::Contact, "the player touches it", 0, object);
}

ObjectId Host::runningObject() const {
    if (runningEntity == 0 && runningEnemy)
        for (const auto& slot : arena.at<NpcState>(world.npcs).slots)
            if (slot.enemy == runningEnemy)
                return slot.object;
    return runningEntity;
}

std::int32_t Host::random(std::int32_t most) {
    const auto draw = [&](std::uint32_t highest) {
        std::uint32_t drawn = 0;
        do {
            world.randomState = world.randomState * 0x5D588B65 + 1;
            drawn = world.randomState / (UINT32_MAX / (highest + 1));
        } while (drawn > highest);
        return static_cast<std::int32_t>(drawn);
    };
    const auto size = static_cast<std::uint32_t>(std::abs(std::int64_t{most}));
    if (size == 0)
        return 0;
    if (size == 1)
        return draw(1000) > 500;
    return size == 100 ? draw(1009) / 10 : draw(size);
}

void Host::takeShadow() {
    if (world.shadowCount >= maxShadows)
        fail("the game hangs here: all {} shadows are in use, by the player, NPCs and entities", maxShadows);
    ++world.shadowCount;
}

} // namespace diorama::papermario
