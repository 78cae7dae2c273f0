#include "plugins/sm64/runtime/game.h"

#include "plugins/sm64/player/player.h"
#include "plugins/sm64/runtime/engine_ram.h"
#include "plugins/sm64/runtime/halt.h"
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
    std::vector<ObjectId> ids;
    for (const auto slot : liveSlots(worldOf(arena)))
        ids.push_back(worldOf(arena).pool.slots[slot].id);
    return ids;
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
    const auto& slots = worldOf(arena).pool.slots;
    const auto found =
        std::ranges::find_if(slots, [&](const SlotState& state) { return state.id == object && state.live; });
    if (found == slots.end())
        return {};
    const auto slot = static_cast<Slot>(found - slots.begin());
    if (name == "slot")
        return std::int64_t{slot};
    if (name == "model")
        return std::int64_t{modelOf(memoryOf(arena).view(objectPool + slot))};
    const auto* member = build_.fields.find(memberName(name));
    return member ? valueOf(arena, slot, *member) : Value();
}

Value Game::valueOf(const Arena& arena, Slot slot, const TraceField& field) const {
    std::uint32_t bits = 0;
    std::memcpy(&bits,
                memoryOf(arena).peekBytes((objectPool + slot).address + field.offset, field.bytes).data(),
                field.bytes);
    const auto spare = 32 - 8 * field.bytes;
    switch (field.kind) {
    case TraceField::Kind::Signed: return std::int64_t{static_cast<std::int32_t>(bits << spare) >> spare};
    case TraceField::Kind::Unsigned: return std::int64_t{bits};
    case TraceField::Kind::Float: return std::bit_cast<float>(bits);
    case TraceField::Kind::Object:
        if (const auto other = slotAt({bits}); other != noSlot)
            return std::int64_t{worldOf(arena).pool.slots[other].id};
        return bits == 0 ? nullObject : objectOutsidePool;
    case TraceField::Kind::Pointer: break;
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
