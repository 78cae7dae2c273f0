// Everything that changes in play: what the game's C can see, and what only the engine knows.
#pragma once

#include "core/c/vm/call.h"
#include "core/play/runtime.h"
#include "core/play/touches.h"
#include "plugins/opensnes/files/sdk.h"
#include "plugins/opensnes/runtime/numbers.h"
#include "plugins/opensnes/runtime/record.h"
#include "plugins/opensnes/video/video.h"

namespace diorama::opensnes {

using Slot = Word;
constexpr Slot noSlot = 0xFFFF;

constexpr int screenWidth = 256;
constexpr int screenHeight = 224;

/// A row of an `.o16`: x, y, type, minx, maxx.
using TableEntry = std::array<Word, 5>;

/// One entry of `oambuffer`.
struct DynamicSprite {
    std::int16_t x, y;
    Word frame;
    std::uint8_t attribute, refresh;
    Word graphicsAddress;
    std::uint8_t graphicsBank;
    std::array<std::uint8_t, 5> padding;
};
static_assert(sizeof(DynamicSprite) == 16);

/// The engine's variables, in guest memory.
struct EngineRam {
    Record workspace;
    std::array<Record, poolSize> pool;
    std::array<DynamicSprite, 128> oambuffer;
    TableEntry callbackArguments;
    Word currentHandle;
    Word pointerResult;
    Word cameraX, cameraY;
    std::uint8_t killFlag;
};

/// From here to `engineRam` lie the hardware's registers, as plain memory.
constexpr c::Address firstAddress = 0x2000;
constexpr c::GuestPtr<EngineRam> engineRam{0x6000};

/// What the engine knows of a slot, where the game cannot overwrite it.
struct SlotState {
    bool live = false;
    /// The type whose list it is in.
    std::uint8_t list = 0;
    Slot previous = noSlot;
    Slot next = noSlot;
    Word spare = 0;
    ObjectId id = 0;
    /// The row of the level's own table that made it, or -1.
    std::int16_t row = -1;
    /// Where its init left it, from the row's position.
    std::int16_t restX = 0, restY = 0;
    std::uint8_t spareByte = 0;
    bool wasUpdated = false;
    /// 1 + the id of the object that made it, or 0.
    ObjectId spawner = 0;
};

struct TypeCallbacks {
    std::uint32_t registered = 0;
    c::Address init = 0, update = 0, refresh = 0;
};

struct PoolState {
    bool initialised = false;
    std::array<std::uint8_t, 3> spare{};
    std::array<SlotState, poolSize> slots{};
    std::array<Slot, typeCount> heads{};
    Slot firstFree = noSlot;
    /// While a slot owns the workspace, the workspace is that object and its record in the pool is stale.
    Slot owner = noSlot;
    std::uint8_t nextIdByte = 1;
    std::array<std::uint8_t, 3> spareBytes{};
    ObjectId created = 0;
};

/// A walk over the objects, in update order.
struct Pass {
    bool active = false;
    bool refreshedSprites = false;
    std::int16_t list = 0;
    /// Whose callback is running.
    Slot current = noSlot;
    Word currentHandle = 0;
    Slot next = noSlot;
};

struct TableLoad {
    bool active = false;
    bool isLevelTable = false;
    std::int16_t count = 0;
    std::int16_t row = -1;
    Word spare = 0;
    /// The first object that the running init can have made.
    ObjectId firstId = 0;
    std::array<TableEntry, poolSize> entries{};
};

struct Physics {
    Word gravity = 41;
    Word friction = 16;
    Word friction1D = 0;
};

struct MapState {
    bool loaded = false;
    bool warnedPastEnd = false;
    std::uint8_t options = 0;
    std::uint8_t spare = 0;
    Word width = 0, height = 0;
    c::Address cells = 0;
    std::uint32_t cellCount = 0;
    std::uint32_t tileCount = 0;
    std::array<Word, cellTile + 1> attributes{};
};

static_assert(hasNoPadding<SlotState, TypeCallbacks, PoolState, Pass, TableLoad, Physics, MapState>);

/// The root of an arena.
struct World {
    Arena::Offset machine = 0;
    /// The one being played, from 1.
    std::uint32_t frame = 0;
    /// Set-up lasts until the first update pass.
    bool isSettingUp = true;
    Sdk sdk = Sdk::OpenSnes;
    Word pad = 0, formerPad = 0;
    Word random = 0;
    std::array<TypeCallbacks, typeCount> types{};
    PoolState pool;
    Pass update, refresh;
    TableLoad load;
    Physics physics;
    MapState map;
    Video video;
    Touches touches;
    /// The update callbacks that this frame has run.
    std::uint32_t updates = 0;

    /// The object whose update or refresh is running, or `noSlot`.
    Slot runningSlot() const { return refresh.current != noSlot ? refresh.current : update.current; }
};

/// Where the object in `slot` is now: the workspace, or the pool.
inline c::GuestPtr<Record> recordOf(const World& world, Slot slot) {
    return c::GuestPtr<Record>{engineRam.address} + (slot == world.pool.owner ? 0 : 1 + slot);
}

class RomData;

/// What a native gets from `Call::host<Host>()`.
struct Host {
    World& world;
    const c::Program& program;
    const RomData& rom;
    Observer& observer;
};

} // namespace diorama::opensnes
