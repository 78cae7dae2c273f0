// Everything that changes in play: what the game's C can see, and what only the engine knows.
#pragma once

#include "core/c/vm/call.h"
#include "core/play/runtime.h"
#include "plugins/sm64/calls/state.h"
#include "plugins/sm64/player/state.h"
#include "plugins/sm64/runtime/structs.h"

namespace diorama::sm64 {

using Slot = std::uint8_t;
constexpr Slot poolSize = 240;
constexpr Slot noSlot = 0xFF;
constexpr unsigned modelCount = 256;

enum class List : std::uint8_t {
    Player = 0,
    Destructive = 2,
    GeneralActor = 4,
    Pushable = 5,
    Level = 6,
    Default = 8,
    Surface = 9,
    PoleLike = 10,
    Spawner = 11,
    Unimportant = 12,
};
constexpr unsigned listCount = 13;

/// The engine's variables, in guest memory. C knows `currentObject` as `gCurrentObject`, and so on.
struct EngineRam {
    std::array<Object, poolSize> objectPool;
    Object macroObjectDefaultParent;
    std::array<ObjectNode, 16> objectListArray;
    ObjectNode freeObjectList;
    c::Address objectLists;
    GuestPtr<Object> currentObject, marioObject, luigiObject, marioPlatform;
    c::Address curBhvCommand;

    /// `gMarioStates[0]`, which `marioState` points to.
    MarioState mario;
    /// HackerSM64 adds members at its end.
    std::array<std::uint32_t, 64> moreOfMario;
    GuestPtr<MarioState> marioState;
    MarioBodyState bodyState;
    Controller controller;
    std::array<std::uint32_t, 8> moreOfController;
    GuestPtr<Controller> player1Controller;

    std::uint32_t timeStopState, globalTimer, objectCounter;
    std::uint16_t areaUpdateCounter;
    std::int16_t prevFrameObjectCount, currLevelNum, currAreaIndex, currActNum;
    std::int16_t checkingSurfaceCollisionsForCamera, findFloorIncludeSurfaceIntangible;
    std::int16_t marioCurrentRoom, numRoomedObjectsInMarioRoom, numRoomedObjectsNotInMarioRoom;
    /// Any room's number is a safe index.
    std::array<std::array<std::int8_t, 2>, 256> doorAdjacentRooms;
    c::Address environmentRegions;
    std::array<std::int32_t, 20> environmentLevels;

    c::Address loadedGraphNodesPointer;
    std::array<GuestPtr<GraphNode>, modelCount> loadedGraphNodes;
    /// Only their addresses matter.
    std::array<GraphNode, modelCount> modelNodes;
    /// By slot, for the objects that the level script places.
    std::array<SpawnInfo, poolSize> spawnInfos;
    SurfaceRam surfaces;
};

constexpr GuestPtr<EngineRam> engineRam{0x80000000};
constexpr GuestPtr<Object> objectPool{engineRam.address + offsetof(EngineRam, objectPool)};
constexpr GuestPtr<Surface> surfacePool{engineRam.address + offsetof(EngineRam, surfaces)};
constexpr GuestPtr<GraphNode> modelNodes{engineRam.address + offsetof(EngineRam, modelNodes)};

/// `noSlot` for anything but the start of an object in the pool.
constexpr Slot slotAt(GuestPtr<Object> object) {
    const auto offset = object.address - objectPool.address;
    return offset < poolSize * sizeof(Object) && offset % sizeof(Object) == 0
               ? static_cast<Slot>(offset / sizeof(Object))
               : noSlot;
}

/// The sizes of an object's two cylinders, in the order of their members.
enum class Size : std::uint8_t { HitboxRadius, HitboxHeight, HurtboxRadius, HurtboxHeight, DownOffset };
constexpr std::size_t sizeCount = 5;

/// The script's operand or the `ObjectHitbox` member that last set a size.
struct SizeSource {
    /// 0 if neither did.
    c::Address address = 0;
    bool isByte = false;
    bool isOperand = false;
    /// False for a local variable, whose memory soon holds something else.
    bool isLasting = true;
    /// Padding would differ between two worlds that are the same.
    bool unused = false;
    float factor = 1;
    /// If the size differs from this, C has set it since.
    float value = 0;
};

/// What the engine knows of a slot, where the game cannot overwrite it.
struct SlotState {
    bool live = false;
    List list = List::Default;
    Slot previous = noSlot;
    Slot next = noSlot;
    ObjectId id = 0;
    /// The script that it was created with, whatever `behavior` says now.
    c::Address script = 0;
    /// The command or table row that placed it, or 0.
    c::Address placedBy = 0;
    std::array<SizeSource, sizeCount> sizes{};
    bool wasUpdated = false;
    /// Until its script reaches a loop, the functions that it calls count as set-up.
    bool isLooping = false;
    /// It was last drawn by its `transform`, not by its position and angles.
    bool isDrawnByMatrix = false;
    /// It met something that the preview lacks, and has no more turns.
    bool isStopped = false;
    /// 1 + the id of the object in whose turn it was made, or 0.
    ObjectId spawner = 0;
    /// `placedBy` of the first of its line of spawners.
    c::Address descendsFrom = 0;
    /// It has called HackerSM64's `load_object_static_model`. A word, so that no padding follows.
    std::uint32_t keepsCollision = 0;

    c::Address firstPlacedBy() const { return placedBy != 0 ? placedBy : descendsFrom; }
};

struct PoolState {
    struct Ends {
        Slot first = noSlot;
        Slot last = noSlot;
    };
    std::array<SlotState, poolSize> slots{};
    std::array<Ends, listCount> lists{};
    Slot firstFree = 0;
    ObjectId created = 0;
};

/// The root of an arena.
struct World {
    Arena::Offset machine = 0;
    /// The one being played, from 1.
    std::uint32_t frame = 0;
    CallState calls;
    PoolState pool;
    SurfaceGrid surfaces;
    PlayerState player;
};

struct Build;

/// One world at work. A native gets it from `Call::host<Host>()`. Anything here may throw a `c::Fault`.
///
/// The runtime itself defines the natives `create_object`, `unload_object` and `obj_set_hitbox`.
struct Host {
    World& world;
    const Build& build;
    const c::Program& program;
    c::Machine& machine;
    c::Memory& memory;
    EngineRam& ram;
    Observer& observer;

    Object& object(GuestPtr<Object> pointer) const { return memory.edit(pointer); }
    Object& object(Slot slot) const { return ram.objectPool[slot]; }
    Object& current() const { return object(ram.currentObject); }
    /// The guest's address of something that lies in `ram`.
    template <class T>
    GuestPtr<T> pointerTo(const T& inRam) const {
        const auto offset = reinterpret_cast<const std::byte*>(&inRam) - reinterpret_cast<std::byte*>(&ram);
        return {engineRam.address + static_cast<c::Address>(offset)};
    }
};

} // namespace diorama::sm64
