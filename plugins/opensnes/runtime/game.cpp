#include "plugins/opensnes/runtime/game.h"

#include "core/c/vm/reload.h"
#include "core/play/slots.h"
#include "plugins/opensnes/runtime/camera.h"
#include "plugins/opensnes/runtime/debugging.h"
#include "plugins/opensnes/runtime/hitbox.h"
#include "plugins/opensnes/runtime/pool.h"
#include "plugins/opensnes/runtime/survey.h"

#include <algorithm>

namespace diorama::opensnes {
namespace {

/// Loop turns and calls. The console would need most of a minute for this many.
constexpr std::uint64_t stepsPerFrame = 3'000'000;
/// The pad's low four bits are not buttons.
constexpr int firstButtonBit = 4;
constexpr int playerType = 0;
/// What the engine itself spends on an object that it updates.
constexpr std::int64_t cyclesPerUpdate = 870;
/// 262 lines of 1364 master clocks, less the 40 of each that refresh the RAM, at 8 clocks a cycle.
constexpr std::int64_t cyclesPerFrame = 262 * (1364 - 40) / 8;
constexpr std::array<std::string_view, 6> derivedFields{"x", "y", "slot", "handle", "camera_x", "camera_y"};

c::RunSettings settingsFor(Host& host) {
    return {.maxSteps = stepsPerFrame,
            .stop = host.observer.stop,
            .host = &host,
            .debugger = host.observer.debugger};
}

Word pixelOf(double coordinate) {
    return word(static_cast<int>(std::clamp(coordinate, -65536.0, 65536.0)));
}

void placePuppet(World& world, c::Memory& memory, const Vec3& position) {
    for (const auto slot : liveSlots(world)) {
        auto& record = memory.edit(recordOf(world, slot));
        if (record.type != playerType)
            continue;
        record.xpos = record.ypos = {};
        record.xpos.setPixel(pixelOf(position.x));
        record.ypos.setPixel(pixelOf(position.y));
        return;
    }
}

Vec3 positionOf(const Record& record) {
    return {asSigned(record.xpos.pixel()), asSigned(record.ypos.pixel()), 0};
}

} // namespace

void Game::start(Arena& arena) const {
    auto& world = arena.at<World>(arena.create<World>());
    world.sdk = build_.sdk;
    world.random = static_cast<Word>(build_.seed);
    world.machine = c::Machine::create(*build_.program, arena, {.trackOrigins = build_.tracksOrigins});
    c::Machine(*build_.program, arena, world.machine).beginSetup();
}

Stop Game::step(Arena& arena, const Input& input, Observer& observer) const {
    auto& world = arena.at<World>(0);
    c::Machine machine(*build_.program, arena, world.machine);
    const bool isFirst = ++world.frame == 1;
    if (!isFirst && !machine.isSuspended())
        return Stop::Finished;
    world.touches.beginFrame();
    world.updates = 0;
    // The pad is read as a frame ends, so the first has none.
    world.formerPad = world.pad;
    world.pad = isFirst ? 0 : static_cast<Word>(input.buttons << firstButtonBit);
    if (input.puppet)
        placePuppet(world, machine.memory(), *input.puppet);

    Host host{world, *build_.program, build_.rom, observer};
    const DebuggedFrame debugged(host);
    const auto settings = settingsFor(host);
    auto outcome = isFirst ? machine.start(build_.main, {}, settings) : machine.resume(settings);
    switch (outcome.kind) {
    case c::Outcome::Kind::Suspended: return Stop::EndOfFrame;
    case c::Outcome::Kind::Trapped: observer.diagnostics.add(std::move(outcome.trap)); return Stop::Fault;
    case c::Outcome::Kind::Cancelled: return Stop::Fault;
    default: return Stop::Finished;
    }
}

bool Game::spawn(Arena& arena, const TableEntry& entry, Observer& observer) const {
    auto& world = arena.at<World>(0);
    c::Machine machine(*build_.program, arena, world.machine);
    Pool(world, machine.memory()).releaseWorkspace();
    std::array<c::Value, std::tuple_size_v<TableEntry>> arguments;
    std::ranges::transform(entry, arguments.begin(), c::Value::of<Word>);
    Host host{world, *build_.program, build_.rom, observer};
    const auto outcome = machine.callAddress(world.types[entry[2]].init, arguments, settingsFor(host));
    if (outcome.kind == c::Outcome::Kind::Trapped)
        observer.diagnostics.add(outcome.trap);
    return outcome.kind == c::Outcome::Kind::Returned;
}

bool Game::adopt(Arena& arena, const Runtime& previous) const {
    const auto* running = dynamic_cast<const Game*>(&previous);
    if (!running || running->build_.seed != build_.seed || running->build_.sdk != build_.sdk ||
        *running->build_.assembly != *build_.assembly ||
        running->build_.tracksOrigins != build_.tracksOrigins)
        return false;
    return !c::reload(*running->build_.program, *build_.program, arena, worldOf(arena).machine).replayNeeded;
}

c::MemoryView Game::memoryOf(const Arena& arena) const {
    return {*build_.program, arena, worldOf(arena).machine};
}

Frame Game::frame(const Arena& arena) const {
    const auto& world = worldOf(arena);
    const auto memory = memoryOf(arena);
    const auto& ram = memory.view(engineRam);
    Frame frame{.poolSize = poolSize,
                .sprites = sprites_.sprites(world, memory),
                .cameraShapes = cameraShapes(ram),
                .budgets = {{"object updates", world.updates * cyclesPerUpdate, cyclesPerFrame, "cycles"}}};
    for (const auto slot : liveSlots(world)) {
        const auto& record = memory.view(recordOf(world, slot));
        const auto& state = world.pool.slots[slot];
        frame.objects.push_back({state.id,
                                 build_.placementOf(state.row),
                                 std::to_string(record.type),
                                 positionOf(record),
                                 updateWindow.contains(record, ram),
                                 {hitboxOf(build_, world, memory, slot)}});
        auto& object = frame.objects.back();
        if (const auto* update = build_.functionAt(world.types[state.list].update))
            if (const auto states = build_.states.find(update->span); states != build_.states.end())
                object.state = states->second.machine.nameOf(states->second.field->valueIn(record));
        object.list = fmt::format("type {}", state.list);
        if (state.spawner != 0)
            object.spawner = state.spawner - 1;
    }
    return frame;
}

Look Game::lookOf(const Arena& arena, Slot slot) const {
    const auto& world = worldOf(arena);
    const auto memory = memoryOf(arena);
    Look look{{hitboxOf(build_, world, memory, slot)}, sprites_.sprites(world, memory, slot)};
    for (auto& sprite : look.sprites)
        sprite.corner -= Vec2(positionOf(memory.view(recordOf(world, slot))));
    return look;
}

std::vector<ObjectId> Game::objects(const Arena& arena) const {
    return liveIdsIn(worldOf(arena).pool.slots);
}

std::vector<std::string> Game::fieldNames() const {
    return {"x",     "y",      "xvel",      "yvel",     "action", "tilestand", "tilesprop", "tilebprop",
            "xofs",  "yofs",   "width",     "height",   "xmin",   "xmax",      "dir",       "count",
            "tempo", "status", "hitpoints", "parentID", "sprnum", "sprframe",  "onscreen",  "handle"};
}

bool Game::hasField(std::string_view name) const {
    return findRecordField(name) || name == "z" || std::ranges::count(derivedFields, name) != 0;
}

Value Game::field(const Arena& arena, ObjectId object, std::string_view name) const {
    const auto found = findLiveSlot<Slot>(worldOf(arena).pool.slots, object);
    if (!found)
        return {};
    const auto slot = *found;
    const auto memory = memoryOf(arena);
    const auto record = storedRecord(worldOf(arena), memory, slot);
    if (const auto* stored = findRecordField(name))
        return stored->valueIn(record);
    const auto& ram = memory.view(engineRam);
    const std::array<std::int64_t, derivedFields.size()> values{
        record.xpos.pixel(), record.ypos.pixel(), slot, record.nID << 8 | slot, ram.cameraX, ram.cameraY};
    if (const auto* derived = std::ranges::find(derivedFields, name); derived != derivedFields.end())
        return values[derived - derivedFields.begin()];
    return name == "z" ? Value(std::int64_t{0}) : Value();
}

Survey Game::survey(Observer& observer) const {
    return surveyGame(*this, observer);
}

std::vector<FileId> Game::files() const {
    auto files = build_.rom.files();
    std::ranges::copy(build_.program->files, std::back_inserter(files));
    return files;
}

} // namespace diorama::opensnes
