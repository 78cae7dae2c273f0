#include "plugins/sm64/runtime/game.h"

#include "core/play/halt.h"
#include "core/play/pokes.h"
#include "core/play/slots.h"
#include "plugins/sm64/player/player.h"
#include "plugins/sm64/runtime/engine_ram.h"
#include "plugins/sm64/runtime/level_loader.h"
#include "plugins/sm64/runtime/looks.h"
#include "plugins/sm64/runtime/pool.h"
#include "plugins/sm64/runtime/reload.h"
#include "plugins/sm64/runtime/survey.h"
#include "plugins/sm64/runtime/update.h"
#include "plugins/sm64/surfaces/surfaces.h"

#include <algorithm>

namespace diorama::sm64 {
namespace {

constexpr std::int64_t nullObject = -1;
constexpr std::int64_t objectOutsidePool = -2;

/// The running object's command, or else the level.
Span placeOfFault(const Host& host) {
    auto span = host.build.spanAt(host.memory.canRead(host.ram.currentObject.address, sizeof(Object))
                                      ? host.memory.peek<Object>(host.ram.currentObject.address).curBhvCommand
                                      : 0);
    if ((!span.file || span.file.isBuiltIn()) && !host.build.project.files.empty())
        span = {host.build.project.files.front()};
    return span;
}

} // namespace

std::string_view memberName(std::string_view name) {
    return name == "x"      ? "oPosX"
           : name == "y"    ? "oPosY"
           : name == "z"    ? "oPosZ"
           : name == "type" ? "behavior"
                            : name;
}

bool Game::change(Arena& arena, Observer& observer, const std::function<void(Host&)>& work) const {
    auto& world = arena.at<World>(0);
    c::Machine machine(build_.program(), arena, world.machine);
    auto& memory = machine.memory();
    Host host{world, build_, build_.program(), machine, memory, memory.edit(engineRam), observer};
    try {
        work(host);
        return true;
    } catch (Halt& halt) {
        if (halt.error)
            observer.diagnostics.add(std::move(*halt.error));
    } catch (const c::Fault& fault) {
        observer.diagnostics.error(placeOfFault(host), "{}", fault.what());
    }
    return false;
}

bool Game::tryStart(Arena& arena, Observer& observer) const {
    auto& world = arena.at<World>(arena.create<World>());
    world.calls.random.seed = static_cast<std::uint16_t>(build_.settings.seed);
    world.machine =
        c::Machine::create(build_.program(), arena, {.trackOrigins = build_.settings.tracksOrigins});
    return change(arena, observer, [](Host& host) {
        initialiseEngineRam(host);
        resetPool(host);
        loadLevel(host);
    });
}

void Game::start(Arena& arena) const {
    // Loading the runtime has shown that this works.
    Observer quiet;
    tryStart(arena, quiet);
}

Stop Game::step(Arena& arena, const Input& input, Observer& observer) const {
    return change(arena, observer, [&](Host& host) { playFrame(host, input); }) ? Stop::EndOfFrame
                                                                                : Stop::Fault;
}

bool Game::adopt(Arena& arena, const Runtime& previous) const {
    const auto* running = dynamic_cast<const Game*>(&previous);
    return running && moveWorld(running->build_, build_, arena);
}

c::MemoryView Game::memoryOf(const Arena& arena) const {
    return {build_.program(), arena, worldOf(arena).machine};
}

Frame Game::frame(const Arena& arena) const {
    const auto& world = worldOf(arena);
    const auto memory = memoryOf(arena);
    const auto& ram = memory.view(engineRam);
    Frame frame{.poolSize = poolSize, .movingCollision = objectSurfaceMesh(ram.surfaces, world.surfaces)};
    for (const auto slot : liveSlots(world))
        frame.objects.push_back(liveObject(build_, world, memory, slot));
    frame.budgets = {{"surfaces", world.surfaces.surfaceCount, surfaceLimit, "triangles"},
                     {"surface nodes", world.surfaces.entryCount, cellEntryLimit, "entries"}};
    describePlayer(world.player, ram.mario, frame);
    return frame;
}

std::vector<ObjectId> Game::objects(const Arena& arena) const {
    return liveIdsIn(worldOf(arena).pool.slots);
}

std::vector<std::string> Game::fieldNames() const {
    std::vector<std::string> names{"behavior",
                                   "model",
                                   "slot",
                                   "oPosX",
                                   "oPosY",
                                   "oPosZ",
                                   "oVelY",
                                   "oForwardVel",
                                   "oMoveAngleYaw",
                                   "oFaceAngleYaw",
                                   "oAction",
                                   "oSubAction",
                                   "oTimer",
                                   "oFlags",
                                   "activeFlags",
                                   "oMoveFlags",
                                   "oFloorHeight",
                                   "oDistanceToMario",
                                   "oBhvParams",
                                   "oBhvParams2ndByte",
                                   "oInteractType",
                                   "oInteractStatus",
                                   "oIntangibleTimer",
                                   "oHealth",
                                   "oHeldState",
                                   "hitboxRadius",
                                   "hitboxHeight",
                                   "numCollidedObjs",
                                   "parentObj"};
    // A checkout's own header may add hundreds.
    constexpr std::size_t mostOwnNames = 32;
    const auto& own = build_.fields.ownNames();
    std::copy_n(own.begin(), std::min(own.size(), mostOwnNames), std::back_inserter(names));
    return names;
}

bool Game::hasField(std::string_view name) const {
    return name == "model" || name == "slot" || build_.fields.find(memberName(name));
}

Value Game::field(const Arena& arena, ObjectId object, std::string_view name) const {
    const auto found = findLiveSlot<Slot>(worldOf(arena).pool.slots, object);
    if (!found)
        return {};
    const auto slot = *found;
    if (name == "slot")
        return std::int64_t{slot};
    if (name == "model")
        return std::int64_t{modelOf(memoryOf(arena).view(objectPool + slot))};
    const auto* member = build_.fields.find(memberName(name));
    return member ? valueOf(arena, slot, *member) : Value();
}

Value Game::valueOf(const Arena& arena, Slot slot, const TraceField& field) const {
    const auto address = (objectPool + slot).address + field.offset;
    const auto memory = memoryOf(arena);
    const auto bytes = memory.peekBytes(address, field.bytes);
    switch (field.kind) {
    case TraceField::Kind::Signed: return valueIn(bytes, StoredNumber::Kind::Signed);
    case TraceField::Kind::Unsigned: return valueIn(bytes, StoredNumber::Kind::Unsigned);
    case TraceField::Kind::Float: return valueIn(bytes, StoredNumber::Kind::Real);
    case TraceField::Kind::Object:
    case TraceField::Kind::Pointer: break;
    }
    const auto bits = memory.peek<c::Address>(address);
    if (field.kind == TraceField::Kind::Object) {
        if (const auto other = slotAt({bits}); other != noSlot)
            return std::int64_t{worldOf(arena).pool.slots[other].id};
        return bits == 0 ? nullObject : objectOutsidePool;
    }
    const auto* global = build_.scripts.at(bits) ? nullptr : build_.program().globalAt(bits);
    return global && global->address == bits ? global->name : build_.scripts.nameAt(bits);
}

Survey Game::survey(Observer& observer) const {
    return surveyGame(*this, observer);
}

std::vector<FileId> Game::files() const {
    return build_.program().files;
}

} // namespace diorama::sm64
