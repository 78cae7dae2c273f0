#include "plugins/sm64/runtime/update.h"

#include "core/c/vm/step_meter.h"
#include "core/play/halt.h"
#include "plugins/sm64/calls/objects.h"
#include "plugins/sm64/player/player.h"
#include "plugins/sm64/runtime/build.h"
#include "plugins/sm64/runtime/contacts.h"
#include "plugins/sm64/runtime/flags.h"
#include "plugins/sm64/runtime/pool.h"
#include "plugins/sm64/runtime/script.h"
#include "plugins/sm64/surfaces/surfaces.h"

#include <algorithm>

namespace diorama::sm64 {
namespace {

/// Loop turns and calls, in one `CALL_NATIVE`. The console would need over a second for this many.
constexpr std::uint64_t stepsPerCall = 5'000'000;
/// Only objects that spawn and evict each other without end get so many turns.
constexpr std::uint32_t mostTurnsInAList = 20'000;
constexpr std::int32_t longestTimer = 0x3FFFFFFF;
/// Spawners and surfaces go first, so that their collision is there for the rest.
constexpr std::size_t terrainLists = 2;

void noticeNewAction(Object& object) {
    if (object.oAction == object.oPrevAction)
        return;
    object.oPrevAction = object.oAction;
    object.oTimer = object.oSubAction = 0;
}

void applyMovementFlags(Host& host, Object& object) {
    const auto flags = object.oFlags;
    if (flags & bits::faceMoveAngles) {
        object.oFaceAnglePitch = object.oMoveAnglePitch;
        object.oFaceAngleRoll = object.oMoveAngleRoll;
    }
    if (flags & (bits::faceMoveAngles | bits::faceMoveYaw))
        object.oFaceAngleYaw = object.oMoveAngleYaw;
    if (flags & bits::moveForward)
        moveForward(object);
    if (flags & bits::moveVertically)
        fallWithTerminalVelocity(object);
    if (flags & bits::relativeToParent)
        buildTransformRelativeToParent(host, object);
    if (flags & bits::throwMatrix)
        setThrowMatrixFromTransform(host, object);
    if (flags & bits::updateGraphics) {
        object.header.gfx.pos = {object.oPosX, object.oPosY + object.oGraphYOffset, object.oPosZ};
        object.header.gfx.angle =
            narrowed(Vec3i{object.oFaceAnglePitch, object.oFaceAngleYaw, object.oFaceAngleRoll});
    }
}

void cull(Host& host, Object& object, float distance) {
    if (object.oRoom != -1)
        return showIfMarioIsInRoom(host, object);
    if ((object.oFlags & (bits::distanceToMario | bits::activeFromAfar)) != bits::distanceToMario ||
        object.collisionData != 0)
        return;
    const bool isFar = distance > object.oDrawingDistance;
    if (isFar || object.oHeldState == 0) {
        bits::set(object.header.gfx.node.flags, bits::drawn, !isFar);
        bits::set(object.activeFlags, bits::farAway, isFar);
    }
}

void takeTurn(Host& host, Object& object, const c::RunSettings& settings) {
    float distance = 0;
    if (object.oFlags & bits::distanceToMario)
        distance = object.oDistanceToMario = distanceBetween(object, host.object(host.ram.marioObject));
    if (object.oFlags & bits::angleToMario)
        object.oAngleToMario = angleTo(object, host.object(host.ram.marioObject));
    noticeNewAction(object);
    runScript(host, settings);

    auto& current = host.current();
    current.oTimer += current.oTimer < longestTimer ? 1 : 0;
    noticeNewAction(current);
    applyMovementFlags(host, current);
    cull(host, current, distance);
}

bool escapesTimeStop(const Host& host, const Object& object) {
    const auto state = host.ram.timeStopState;
    if (state & bits::stopAllObjects)
        return false;
    const bool isMarioOrDoor =
        host.pointerTo(object) == host.ram.marioObject || (object.oInteractType & bits::anyDoor);
    return (isMarioOrDoor && !(state & bits::stopMarioAndDoors)) ||
           (object.activeFlags & (bits::unimportant | bits::initiatedTimeStop));
}

/// Says which object it was, since many share a script.
void blame(const Build& build, const SlotState& state, Diagnostic& error) {
    const auto* placement = build.placementAt(state.placedBy);
    if (!placement)
        return;
    error.placement = placement->id;
    if (!error.span.file || error.span.file.isBuiltIn())
        error.span = placement->span;
    else
        error.notes.push_back({placement->span, "in the object placed here"});
}

Halt lostItsSlot(const Build& build, c::Address script) {
    return Halt::at(build.spanAt(script),
                    "this object was unloaded during its own turn, so the game would lose its place; a full "
                    "pool does that to an unimportant object that spawns another");
}

/// The object stays as it is, and play goes on. Each script and placement is reported once.
void stopObject(Host& host, SlotState& state, Diagnostic why) {
    const auto isAlike = [&](const SlotState& other) {
        return other.isStopped && other.script == state.script &&
               other.firstPlacedBy() == state.firstPlacedBy();
    };
    const bool isNews = std::ranges::none_of(host.world.pool.slots, isAlike);
    state.isStopped = true;
    if (!isNews)
        return;
    why.severity = Severity::Warning;
    why.message = fmt::format("{}{}{}", host.build.scripts.nameAt(state.script), stopsRunning, why.message);
    if (const auto* placement = host.build.placementAt(state.firstPlacedBy())) {
        why.placement = placement->id;
        if (!why.span.file || why.span.file.isBuiltIn())
            why.span = placement->span;
    }
    host.observer.diagnostics.add(std::move(why));
}

/// Empty unless it stops play.
std::optional<Halt> tryTurn(Host& host, SlotState& state, Object& object, const c::RunSettings& settings) {
    const auto id = state.id;
    const auto script = state.script;
    if (const auto* gap = host.build.whyMissing(script);
        gap && host.pointerTo(object) != host.ram.marioObject) {
        stopObject(host, state, {.span = gap->error, .message = gap->message});
        return std::nullopt;
    }
    try {
        takeTurn(host, object, settings);
        return std::nullopt;
    } catch (Halt& halt) {
        if (!halt.error)
            return std::move(halt);
        if (state.id != id)
            return lostItsSlot(host.build, script);
        // Once one object has stopped, another may fault only because of that.
        if (host.build.settings.onTrap == OnTrap::StopObject || c::gapThatCaused(host.program, *halt.error) ||
            std::ranges::any_of(host.world.pool.slots, &SlotState::isStopped)) {
            if (const auto* gap = c::gapThatCaused(host.program, *halt.error); gap && gap->error.file)
                halt.error->span = gap->error;
            stopObject(host, state, std::move(*halt.error));
            return std::nullopt;
        }
        blame(host.build, state, *halt.error);
        return std::move(halt);
    }
}

std::uint32_t updateList(Host& host, List list, const c::RunSettings& settings, std::uint64_t& steps) {
    const bool isStopped = host.ram.timeStopState & bits::stopActive;
    std::uint32_t turns = 0;
    for (const auto slot : ListView(host.world, list)) {
        auto& state = host.world.pool.slots[slot];
        auto& object = host.object(slot);
        const auto script = state.script;
        const bool runs = !state.isStopped && (!isStopped || escapesTimeStop(host, object));
        host.ram.currentObject = objectPool + slot;
        bits::set(object.header.gfx.node.flags, bits::animated, runs);
        state.wasUpdated |= runs;
        const c::StepMeter turn;
        if (auto halt = runs ? tryTurn(host, state, object, settings) : std::nullopt)
            throw std::move(*halt);
        // One that has just been stopped will take no more.
        steps += state.isStopped ? 0 : turn.spent();
        if (!state.live || state.list != list)
            throw lostItsSlot(host.build, script);
        if (steps > mostStepsInAFrame)
            throw Halt::at(
                host.build.spanAt(script),
                fmt::format("the objects take more than {} steps in one frame, so the game would hang",
                            mostStepsInAFrame));
        if (++turns == mostTurnsInAList)
            throw Halt::at(host.build.spanAt(script),
                           "these objects spawn each other without end, so the game would hang");
    }
    return turns;
}

/// What drawing leaves behind.
void finishAsDrawn(Host& host) {
    findMarioRoom(host);
    for (Slot slot = 0; slot < poolSize; ++slot) {
        auto& state = host.world.pool.slots[slot];
        if (!state.live)
            continue;
        auto& object = host.object(slot);
        auto& graphics = object.header.gfx;
        host.ram.currentObject = objectPool + slot;
        if (graphics.animInfo.curAnim && (graphics.node.flags & bits::drawn))
            advanceAnimation(host, object);
        if (graphics.node.flags & bits::animated)
            state.isDrawnByMatrix = graphics.throwMatrix == host.pointerTo(object.transform);
        graphics.throwMatrix = {};
    }
}

} // namespace

void playFrame(Host& host, const Input& input) {
    const c::RunSettings settings{.maxSteps = stepsPerCall,
                                  .stop = host.observer.stop,
                                  .host = &host,
                                  .debugger = host.observer.debugger};
    auto& ram = host.ram;
    ++host.world.frame;
    ++ram.areaUpdateCounter;
    beginPlayerFrame(host, input);
    ram.timeStopState &= ~bits::marioOpenedDoor;
    ram.numRoomedObjectsInMarioRoom = ram.numRoomedObjectsNotInMarioRoom = 0;
    ram.checkingSurfaceCollisionsForCamera = 0;

    clearObjectSurfaces(host);
    loadKeptCollision(host);
    std::uint64_t steps = 0;
    // The game's count forgets the spawners.
    for (const auto list : std::span(updateOrder).first(terrainLists))
        ram.objectCounter = updateList(host, list, settings, steps);
    moveMarioWithPlatform(host);
    findContacts(host);
    for (const auto list : std::span(updateOrder).subspan(terrainLists))
        ram.objectCounter += updateList(host, list, settings, steps);
    unloadDeactivated(host);
    ram.timeStopState &= ~bits::stopForOneFrame;
    findMarioPlatform(host);
    bits::set(ram.timeStopState, bits::stopActive, ram.timeStopState & bits::stopEnabled);
    ram.prevFrameObjectCount = static_cast<std::int16_t>(ram.objectCounter);

    finishAsDrawn(host);
    ++ram.globalTimer;
}

} // namespace diorama::sm64
