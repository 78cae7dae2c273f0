// A running map. What C can see lies in guest memory; the rest is in parts of the arena beside it.
#pragma once

#include "core/c/vm/call.h"
#include "core/c/written/state_tracer.h"
#include "core/play/halt.h"
#include "core/play/runtime.h"
#include "core/play/touches.h"
#include "plugins/papermario/files/reading.h"
#include "plugins/papermario/runtime/constants.h"
#include "plugins/papermario/runtime/structs.h"
#include "plugins/papermario/source/compile.h"

namespace diorama::papermario {

constexpr int maxScripts = 128, maxNpcs = 64, maxTriggers = 64, maxEntities = 30, maxShadows = 60;
constexpr int maxGroups = 24, maxGroupSize = 16;
constexpr std::int16_t noCollider = -1;
/// An entity's collider id is its slot with this.
constexpr std::int32_t entityColliderBit = 0x4000;

/// The start of guest memory.
struct Ram {
    static constexpr Address address = 0x80000000;

    PlayerStatus player;
    CollisionStatus collision;
    /// `CreateEntityVarArgBuffer`.
    std::array<std::int32_t, 4> entityArguments;
    std::array<Entity, maxEntities> entities;
    std::array<Evt, maxScripts> scripts;
    std::array<Trigger, maxTriggers> triggers;
    std::array<Npc, maxNpcs> npcs;
    std::array<Enemy, std::size_t{maxGroups} * maxGroupSize> enemies;
};

/// The root of the arena.
struct World {
    Arena::Offset machine;
    /// Counts from 1.
    std::uint32_t frame;
    std::uint32_t randomState;
    /// NPCs and entities take their ids from this, as they are made.
    ObjectId nextObject;
    std::int32_t shadowCount;
    /// The state of each system, which only it knows.
    Arena::Offset scripts, terrain, npcs, encounters, player, partner, stage, entities, scenery, items;
    Touches touches;
    /// In a checkout: where play began, and whether something has been left out that does not compile.
    std::int32_t story, entry, isIncomplete;
};

class Args;

/// What a callable returns.
enum class Status : std::int32_t { Block = 0, DoneAndYield = 1, Done = 2, Repeat = 3, Finish = 255 };
using Callable = std::function<Status(Args&)>;

/// Where the player is in the story, and comes into the map.
struct Arrival {
    std::int32_t story = 0;
    std::int32_t entry = 0;

    bool operator==(const Arrival&) const = default;
};

/// What does not change in play.
struct Build {
    std::shared_ptr<const Reading> reading;
    Compiled compiled;
    std::vector<ObjectType> types;
    /// By the address of an `NpcData` record, or of the opcode of a call of `MakeEntity`.
    std::map<Address, PlacementId> placements;
    /// By `c::FunctionId`; null where the function is not one of the host's callables.
    std::vector<const Callable*> callables;
    /// By the name of each callable of the map's own that keeps states.
    std::map<std::string, c::StateMachine> aiStates;
    Address mapSettings = 0;
    /// Set only for a map of a checkout.
    std::optional<Arrival> arrival;
    std::uint32_t seed = 1;
    bool tracksOrigins = false;
    bool hasStandIn = false;

    const c::Program& program() const { return *compiled.program; }
    std::optional<PlacementId> placementAt(Address address) const;
    /// The name of the variable at this address, or empty.
    std::string symbolAt(Address address) const;
    const ObjectType* findType(std::string_view key) const;
};

/// A world that is only looked at.
struct View {
    View(const Build& built, const Arena& bytes);

    const Build& build;
    const Arena& arena;
    const World& world;
    c::MemoryView memory;
    const Ram& ram;
};

/// A world during a step. A `c::Fault` that is thrown under it stops the preview, on the line of the C or of
/// the script that is running.
struct Host {
    Host(const Build& built, Arena& bytes, Observer& outside);

    const Build& build;
    Arena& arena;
    Observer& observer;
    World& world;
    c::Machine machine;
    c::Memory& memory;
    Ram& ram;
    /// The command of the script that is running, or whatever other data is to blame for a fault.
    Address blame = 0;
    /// The innermost native that is running.
    c::Call* native = nullptr;

    /// Whose turn it is: an entity's id or 0, or else the owner of a script.
    ObjectId runningEntity = 0;
    GuestPtr<Enemy> runningEnemy;

    View view() const { return {build, arena}; }
    template <class T>
    T& at(GuestPtr<T> pointer) {
        return memory.edit(pointer);
    }
    /// For something in guest memory.
    template <class T>
    GuestPtr<T> pointerTo(const T& object) const {
        return {Ram::address + static_cast<Address>(reinterpret_cast<const char*>(&object) -
                                                    reinterpret_cast<const char*>(&ram))};
    }

    /// Runs a function of the guest's.
    c::Value call(Address function, std::initializer_list<c::Value> arguments = {});
    /// Zeroed memory from the guest's heap.
    Address allocate(std::uint32_t bytes);
    /// The line that is running.
    Span where() const;
    /// Adds to the event log.
    void log(std::string text);
    void tell(Event::Kind kind, std::string text, ObjectId from, ObjectId to);
    /// The player is touching this object, as he may have been in the last frame.
    void noteTouch(ObjectId object);
    /// The object whose turn it is, or 0.
    ObjectId runningObject() const;
    /// `rand_int`: from 0 to `most`, both included.
    std::int32_t random(std::int32_t most);
    void takeShadow();
    void releaseShadow() { --world.shadowCount; }

    template <class... Values>
    [[noreturn]] void fail(fmt::format_string<Values...> text, Values&&... values) const {
        throw c::Fault(fmt::vformat(text, fmt::make_format_args(values...)));
    }
};

} // namespace diorama::papermario
