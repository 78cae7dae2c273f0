// Everything that changes in play. It all lives in the arena, so it is plain data with no padding.
#pragma once

#include "core/play/arena.h"
#include "core/play/follow_camera.h"
#include "core/play/touches.h"
#include "plugins/srb2/runtime/fixed.h"
#include "plugins/srb2/runtime/flags.h"

#include <array>

namespace diorama::srb2 {

/// Leads to an object until that is removed, even when its memory has been used again.
struct Ref {
    Arena::Offset offset = 0;
    ObjectId id = 0;

    bool operator==(const Ref&) const = default;
};

constexpr Fixed usualFriction = 0xE800;
constexpr std::int32_t noDirection = -1;

/// An object. Members that Lua can see keep the game's spelling.
struct Mobj {
    Ref self;
    Point pos, mom;
    Fixed radius = 0, height = 0;
    std::uint32_t flags = 0, flags2 = 0, eflags = 0;
    bool removed = false;
    /// Settled when it is spawned, whatever becomes of `MF_NOTHINK`.
    bool thinks = false;
    bool isPlayer = false;
    bool colorized = false;
    /// While its `MobjRemoved` hooks run.
    bool isGoing = false;
    bool mirrored = false;
    std::uint16_t unused = 0;
    std::int32_t type = 0, state = 0, tics = 0, sprite = 0;
    std::uint32_t frame = 0;
    std::int32_t animationTics = 0;
    Angle angle = 0, spriteroll = 0;
    Fixed floorz = 0, ceilingz = 0, watertop = fixedMax, waterbottom = 0;
    Fixed scale = fracUnit, destscale = fracUnit, scalespeed = fracUnit / 12, shadowscale = 0;
    Fixed friction = usualFriction;
    std::int32_t health = 0, fuse = 0, reactiontime = 0, threshold = 0, lastlook = -1;
    std::int32_t movedir = 0, movecount = 0, extravalue1 = 0, extravalue2 = 0, cusval = 0, cvmem = 0;
    std::int32_t color = 0, translation = 0;
    /// The tag of the linedef executors that it called last.
    std::int32_t executor = 0;
    Ref target, tracer, hnext, hprev;
    /// On top of its scale, for its picture alone.
    Fixed spritexscale = fracUnit, spriteyscale = fracUnit, alpha = fracUnit;
    /// The one that it stands on, in `Relief::slopes`, or -1.
    std::int32_t slope = -1;
    /// The table of the fields that Lua has given it, or 0.
    Arena::Offset customFields = 0;
    /// Where a flicky centre goes back to.
    Point home;
    std::int32_t sector = 0;
    /// Places in `Build::things`, or -1. A pattern's items have an origin but no spawn point.
    std::int32_t origin = -1, spawnpoint = -1;
    /// 1 + the id of the object in whose turn it was made, or 0.
    ObjectId spawner = 0;
    /// The last sound started on it, and in which frame.
    std::int32_t sound = 0;
    std::uint32_t soundFrame = 0;
    /// Its first entry in the blockmap; once its memory is free, the next free object.
    Arena::Offset entries = 0;

    bool has(std::uint32_t any) const { return flags & any; }
    bool has2(std::uint32_t any) const { return flags2 & any; }
    bool isAlive() const { return health > 0; }
    bool flipped() const { return eflags & mfe::verticalFlip; }
    /// 1, or -1 upside down.
    int up() const { return flipped() ? -1 : 1; }
    Fixed top() const { return pos.z + height; }
    Fixed middle() const { return pos.z + height / 2; }
    bool isOnGround() const { return flipped() ? top() >= ceilingz : pos.z <= floorz; }
    bool isMovingLevel() const { return mom.x != 0 || mom.y != 0; }
    Fixed scaled(Fixed length) const { return fixedMul(length, scale); }
    Fixed units(std::int32_t count) const { return scaled(toFixed(count)); }
    /// The z of something `tall` that is `rise` from its feet, on whichever side its head is.
    Fixed above(Fixed rise, Fixed tall = 0) const { return flipped() ? top() - rise - tall : pos.z + rise; }
    Angle angleTo(const Mobj& other) const { return angleOf(other.pos.x - pos.x, other.pos.y - pos.y); }
    /// Both are rough; the first ignores height.
    Fixed rangeTo(const Mobj& other) const { return roughDistance(other.pos.x - pos.x, other.pos.y - pos.y); }
    Fixed distanceTo(const Mobj& other) const { return roughDistance(other.pos - pos); }
    /// Heights that just meet count.
    bool isLevelWith(const Mobj& other) const { return pos.z <= other.top() && other.pos.z <= top(); }

    void stopLevel() { mom.x = mom.y = 0; }
    void thrust(Angle direction, Fixed speed) {
        mom.x += alongX(direction, speed);
        if (!has2(mf2::twoD))
            mom.y += alongY(direction, speed);
    }
    void launch(Angle direction, Fixed speed) {
        mom.x = alongX(direction, speed);
        if (!has2(mf2::twoD))
            mom.y = alongY(direction, speed);
    }
    /// A vertical speed as this object would have it, scaled and flipped.
    Fixed rise(Fixed speed) const { return scaled(flipped() ? -speed : speed); }
    void setFlipped(bool on) {
        setBits(eflags, mfe::verticalFlip, on);
        setBits(flags2, mf2::objectFlip, on);
    }
};

inline Ref refTo(const Mobj* object) {
    return object ? object->self : Ref{};
}

struct Player {
    FollowCamera camera;
    Ref body;
    /// Where it comes back after dying.
    Point checkpoint;
    Angle checkpointAngle = 0;
    std::int32_t starpost = 0;
    std::int32_t rings = 0, totalRings = 0, score = 0, lives = 3;
    /// The summed health of the enemies destroyed in a row.
    std::int32_t chain = 0;
    /// The damage type of this frame's last hit, or -1.
    std::int32_t hurt = -1;
    /// 1 once the level is won.
    std::int32_t exiting = 0;
    std::int32_t flashingTics = 0, deadTics = 0, springTics = 0;
    Fixed dashSpeed = 0;
    std::uint32_t heldButtons = 0;
    /// The bits of `pflags` and the `powers` that only Lua knows of.
    std::uint32_t scriptFlags = 0;
    std::array<std::uint16_t, 30> powers{};
    bool isPuppet = true, spinning = false, jumped = false, inPain = false;
};

/// The root of the arena.
struct World {
    Player player;
    bool warnedOfExecutors = false;
    std::uint32_t random = 0;
    /// The level clock, and the number of the frame being played, which is 0 in the hidden tics.
    std::int32_t leveltime = 0;
    std::uint32_t frame = 0;
    ObjectId nextId = 0;
    /// An array of the objects' offsets in the order they were made. Removed ones leave it after each tic.
    Arena::Offset order = 0;
    std::uint32_t count = 0, capacity = 0, removedCount = 0;
    Arena::Offset freeObjects = 0, freeEntries = 0;
    /// The first entry of each cell of the blockmap.
    Arena::Offset cells = 0;
    std::int32_t moduloCounter = 0;
    /// The game never resets this between position checks, so upside-down walkers feel it for ever.
    Fixed highestCeiling = 0;
    std::int32_t overlayCount = 0;
    Fixed gravity = fracUnit / 2;
    /// Copies of the two tables, made when a script first changes one in play; otherwise 0.
    Arena::Offset editedTypes = 0, editedStates = 0;
    /// The places of the scripts' errors that have been reported, then zeros.
    std::array<std::uint32_t, 128> reportedErrors{};
    /// A bit for each action and each type that has been named in a warning.
    std::array<std::uint32_t, 64> warnedActions{}, warnedTypes{};
    Touches touches;
};
static_assert(std::has_unique_object_representations_v<Mobj>);

/// In the order they were made.
inline std::span<const Arena::Offset> objectOffsets(const Arena& arena) {
    const auto& world = arena.at<World>(0);
    return {&arena.at<Arena::Offset>(world.order), world.count};
}

inline const Mobj* follow(const Arena& arena, Ref ref) {
    const auto* object = ref.offset ? &arena.at<Mobj>(ref.offset) : nullptr;
    return object && object->self.id == ref.id && !object->removed ? object : nullptr;
}

} // namespace diorama::srb2
