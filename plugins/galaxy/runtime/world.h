// The part of a world that the host keeps, at the start of the arena. The rest is in the guest's memory.
#pragma once

#include "core/c/vm/call.h"
#include "core/play/halt.h"
#include "core/play/touches.h"
#include "plugins/galaxy/geometry/solids.h"
#include "plugins/galaxy/player/state.h"
#include "plugins/galaxy/runtime/build.h"

#include <algorithm>

namespace diorama::galaxy {

using c::Address;
using c::GuestPtr;

/// The game's kind of list: an item joins at the end, and the last one fills a gap.
template <class Item, std::size_t Room>
struct List {
    std::uint32_t count = 0;
    std::array<Item, Room> items{};

    Item* begin() { return items.data(); }
    Item* end() { return items.data() + count; }
    const Item* begin() const { return items.data(); }
    const Item* end() const { return items.data() + count; }
    /// `what` completes "more than so many".
    Item& add(const Item& item, std::string_view what) {
        if (count == Room)
            throw c::Fault(fmt::format("there are more than {} {}", Room, what));
        return items[count++] = item;
    }
    void remove(const Item& item) {
        if (auto* found = std::find(begin(), end(), item); found != end())
            *found = items[--count];
    }
};

constexpr std::size_t maxActors = 2560;
constexpr std::size_t maxObjects = 4096;
constexpr std::size_t maxFields = 1024;
constexpr std::size_t movementCategories = 46;
constexpr std::size_t calcAnimCategories = 20;
/// The player and the owner of the system's sensor come first, and have no id.
constexpr std::uint32_t unnumberedActors = 2;
/// Ids for what is shown but is no actor, above any actor's.
constexpr ObjectId playerId = 10'000;
constexpr ObjectId firstBodyId = playerId + 1;

/// `index` is into `World::actors`.
constexpr std::optional<ObjectId> idOfActor(std::uint32_t index) {
    return index >= unnumberedActors ? std::optional(index - unnumberedActors)
           : index == 0              ? std::optional(playerId)
                                     : std::nullopt;
}

/// Indices are kept 1 higher, so that a world starts as zeros, which cost a snapshot nothing.
using OptionalIndex = std::uint32_t;

struct ObjectState {
    Address address;
    /// Into `Build::spawns`: the placement that it is part of.
    OptionalIndex owner;
};

struct ActorState {
    GuestPtr<guest::Actor> address;
    /// Into `Build::spawns` and `Build::bodies`.
    OptionalIndex spawn;
    OptionalIndex model;
    float clippingRadius;
    float clippingFar;
    GuestPtr<Vec3f> clippingCentre;
    std::uint32_t isJudged;
    /// Into `World::actors`: the one whose code made it.
    OptionalIndex maker;
};

struct Connection {
    enum class Status : std::int32_t { Out, Joining, In, Leaving };
    Address object;
    /// -1 for none.
    std::int32_t movement;
    std::int32_t calcAnim;
    Status status;
};

struct SolidState {
    std::uint32_t body;
    GuestPtr<guest::Sensor> sensor;
    Transform place;
    std::uint32_t isOn;
};

enum class SensorGroup : std::uint8_t { Player, Ride, Eye, Simple, MapObj, Character };

struct World {
    Arena::Offset machine;
    std::uint32_t random;
    std::uint32_t hasAnimated;
    /// The spawn whose object is being constructed.
    OptionalIndex spawning;
    /// 128 for the galaxy, and then as many for each zone.
    Address switches;
    GuestPtr<guest::Sensor> systemSensor;
    PlayerState player;

    List<ObjectState, maxObjects> objects;
    List<ActorState, maxActors + unnumberedActors> actors;
    List<std::uint16_t, maxActors + unnumberedActors> judged;
    List<Connection, maxObjects> connections;
    /// Indices into `connections`.
    std::array<List<std::uint16_t, maxObjects>, movementCategories> moving;
    std::array<List<std::uint16_t, maxObjects>, calcAnimCategories> animating;
    std::array<List<GuestPtr<guest::Sensor>, 2048>, 6> sensors;
    List<SolidState, maxActors> solids;
    /// By index into `Build::fields`.
    std::array<std::uint8_t, maxFields> fieldIsOn;
    /// Those that were sent lately, so that one that comes every frame is told once.
    Touches messages;
    /// Where `Build::dropRow` lies, for the actor that the user drops in.
    Vec3f dropPosition;
    /// Indices into `solids`, of ground that was dropped in.
    List<std::uint32_t, 64> droppedGround;
    /// The object that the one being moved has called into, and that a fault is then blamed on.
    Address entered;
    List<OptionalIndex, maxObjects> stoppedSpawns;

    OptionalIndex ownerOf(Address object) const {
        const auto* found = std::ranges::find(objects, object, &ObjectState::address);
        return found == objects.end() ? 0 : found->owner;
    }
};

inline const World& worldOf(const Arena& arena) {
    return arena.at<World>(0);
}

/// Why an object of a checkout was taken out of play.
struct Stopped {
    OptionalIndex spawn = 0;
    std::string reason;
    Span span;
    /// Code is missing, as opposed to going wrong.
    bool isGap = false;
};

/// All that the engine works with while it changes a world.
struct Host {
    World& world;
    const Build& build;
    c::Machine& machine;
    c::Memory& memory;
    Observer& observer;
    /// May be null.
    std::vector<Stopped>* stops = nullptr;
    /// The object that the engine has called.
    Address running = 0;

    /// These throw a `Halt` if the guest does not return.
    c::Value call(Address function, std::initializer_list<c::Value> arguments, Address about = 0);
    c::Value callNamed(std::string_view name, std::initializer_list<c::Value> arguments = {});
    /// Gives 0 if the object is stopped, or is by this call.
    c::Value callVirtual(Address object, std::uint32_t slot, std::initializer_list<c::Value> arguments = {});
    c::RunSettings settings();

    Address allocate(std::uint32_t bytes);
    Address keepText(std::string_view text);
    ActorState& stateOf(GuestPtr<guest::Actor> actor);
    /// The actors from index `first` on were made by this object, unless another has claimed them.
    void noteMaker(Address object, std::uint32_t first);
    /// Those that are on, but for one actor's.
    std::vector<Solid> solids(GuestPtr<guest::Actor> except = {}) const;
};

/// The direction of the fields' pull, which may be zero. Empty if none reaches the point.
std::optional<Vec3f> gravityAt(const Build& build, const World& world, const Vec3f& point);

} // namespace diorama::galaxy
