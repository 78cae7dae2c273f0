// A world while it is being changed, with what every rule of the game needs.
#pragma once

#include "core/play/runtime.h"
#include "plugins/srb2/files/reading.h"
#include "plugins/srb2/runtime/ground.h"
#include "plugins/srb2/runtime/headroom.h"
#include "plugins/srb2/runtime/hooks.h"
#include "plugins/srb2/runtime/stock.h"
#include "plugins/srb2/runtime/world.h"

namespace diorama::srb2 {

struct Act;
using Action = void (*)(Act);

/// What a runtime is made from. It never changes.
struct Build {
    Reading reading;
    std::shared_ptr<const Ground> ground;
    /// As `loadedThing` gives them.
    std::vector<Thing> things;
    /// By number; null for one that does not run.
    std::vector<Action> actions;
    /// By type: whether the game gives it logic of its own that the preview lacks.
    std::vector<bool> lacksLogic;
    /// By type, a bit for each `Hook` that a script has for it.
    std::vector<std::uint32_t> hooks;
    std::uint32_t seed = 0;
    bool standInPlayer = false;
    /// By a designer in the editor, who is shown units and degrees where a trace has the game's own numbers.
    bool isWatched = false;
    std::vector<FileId> files;

    const Definitions& definitions() const { return *reading.definitions; }
};

/// Thrown to stop the preview.
struct Halt {
    Span span;
    std::string message;
};

/// The latest position check. The game has only one, so a check made during another replaces it.
struct Probe : Headroom {
    Mobj* mover = nullptr;
    Fixed x = 0, y = 0;
    Box box;
    /// The wall that gave the ceiling, and the last that was in the box.
    const Wall* ceilingWall = nullptr;
    const Wall* lastWall = nullptr;
    /// The solid object that is the floor, and the one that was in the way.
    Mobj* support = nullptr;
    Mobj* obstacle = nullptr;
    /// Whether a move that failed would have fitted at another height.
    bool fits = false;
    /// Whether the box met no other object and no wall.
    bool isClear = false;
};

class Game {
public:
    Game(const Build& from, Arena& memory, Observer& listener);

    const Build& build;
    const Definitions& definitions;
    const Ground& ground;
    Arena& arena;
    World& world;
    Observer& observer;
    Probe probe;
    /// Null if there is no Lua.
    Scripting* scripts = nullptr;
    /// For messages: whose turn it is, and the state whose action is running or ran last in that turn.
    const Mobj* thinker = nullptr;
    std::int32_t actingState = 0;
    /// While the map loads, spawn actions wait here.
    std::vector<Ref>* waitingSpawns = nullptr;
    /// The next object is the player, which its `MobjSpawn` hooks must know.
    bool spawnsPlayer = false;

    Mobj* find(Ref ref) { return const_cast<Mobj*>(follow(arena, ref)); }
    /// Until it has spawned, it is one that has been removed.
    Mobj& player() { return world.player.body.offset ? arena.at<Mobj>(world.player.body.offset) : nobody_; }
    /// These two halt at a number outside the game's tables.
    const TypeInfo& type(std::int32_t number) const {
        return static_cast<std::size_t>(number) < types_.size() ? types_[static_cast<std::size_t>(number)]
                                                                : unusedType(number);
    }
    const StateInfo& state(std::int32_t number) const {
        return static_cast<std::size_t>(number) < states_.size() ? states_[static_cast<std::size_t>(number)]
                                                                 : unusedState(number);
    }
    /// For a script to change. The number is within the tables.
    TypeInfo& editType(std::int32_t number);
    StateInfo& editState(std::int32_t number);
    const TypeInfo& info(const Mobj& object) const { return type(object.type); }
    const Thing* spawnpoint(const Mobj& object) const;
    /// 0 for an object that no Thing made.
    std::int32_t argument(const Mobj& object, std::size_t index) const;

    bool isHooked(Hook kind, std::int32_t type) const {
        return scripts && build.hooks[static_cast<std::size_t>(type)] >> static_cast<int>(kind) & 1;
    }
    HookResult hook(Hook kind, Mobj& subject, const HookArguments& arguments = {}) {
        return isHooked(kind, subject.type) && !subject.removed ? scripts->run(kind, &subject, arguments)
                                                                : HookResult();
    }
    void hook(Hook kind) {
        if (isHooked(kind, 0))
            scripts->run(kind, nullptr, {});
    }

    Fixed randomFixed();
    std::int32_t randomByte() { return randomFixed() >> 8; }
    std::int32_t randomKey(std::int32_t count) { return fixedMul(randomFixed(), count); }
    std::int32_t randomRange(std::int32_t low, std::int32_t high) { return low + randomKey(high - low + 1); }
    bool chance(Fixed probability) { return randomFixed() < probability; }
    bool coinToss() { return chance(fracUnit / 2); }

    /// `source` may be null, and sound 0 is none.
    void sound(Mobj* source, std::int32_t number);
    void tell(std::string text);

    /// The user's text or Thing that is most to blame for what is happening.
    Span blame() const;
    [[noreturn]] void halt(std::string message) const;
    /// Counts work, and halts a tic that would never end.
    void spend(std::size_t steps) {
        if ((spent_ += steps) > nextReview_)
            review();
    }
    /// Counts how deep states, actions and contacts have called each other.
    class Nested {
    public:
        explicit Nested(Game& game) : game_(game) {
            game.spend(20);
            if (game.depth_ >= mostDepth)
                game.haltForDepth();
            ++game.depth_;
        }
        ~Nested() { --game_.depth_; }

    private:
        Game& game_;
    };

    /// A blank object, last in the order.
    Mobj& allocate();
    /// Frees the removed objects. Until then, references to them stay good.
    void sweep();
    /// The objects that think, in order, with those made on the way.
    template <class Visit>
    void forEachThinker(Visit visit) {
        for (std::uint32_t index = 0; index < world.count; ++index) {
            spend(1);
            if (auto& object = arena.at<Mobj>(objectOffsets(arena)[index]); object.thinks && !object.removed)
                visit(object);
        }
    }

    /// A move asks about one point several times over.
    std::int32_t sectorAt(Fixed x, Fixed y) {
        if (((x ^ lastPoint_.x) | (y ^ lastPoint_.y)) != 0)
            lastPoint_ = {x, y, ground.sectorAt(x, y)};
        return lastPoint_.sector;
    }
    /// Finds its sector, and puts it first in each cell that its box touches.
    void relist(Mobj& object);
    void unlist(Mobj& object);
    void place(Mobj& object, const Point& position) {
        object.pos = position;
        relist(object);
    }
    /// Newest first, until `visit` returns false. What is listed on the way is not met.
    template <class Visit>
    bool everyObjectIn(int cell, Visit visit) {
        const auto first = visiting_.size();
        gather(cell);
        bool all = true;
        for (auto index = first, end = visiting_.size(); all && index < end; ++index)
            all = visiting_[index]->removed || visit(*visiting_[index]);
        visiting_.resize(first);
        return all;
    }
    /// Much quicker than a visit. `test` changes nothing.
    template <class Test>
    bool isAnyObjectIn(int cell, Test test) {
        std::size_t steps = 1;
        for (auto offset = firstEntry(cell); offset; offset = arena.at<Entry>(offset).next, ++steps)
            if (test(arena.at<Mobj>(arena.at<Entry>(offset).object)))
                return true;
        spend(steps);
        return false;
    }

private:
    static constexpr int mostDepth = 400;

    /// One object in one cell of the blockmap.
    struct Entry {
        /// The next in the cell. It is first, so the offset of an entry is also that of this link.
        Arena::Offset next = 0;
        /// The offset of the link that leads to this one.
        Arena::Offset from = 0;
        Arena::Offset object = 0;
        Arena::Offset nextOfObject = 0;
    };
    struct Located {
        Fixed x, y;
        std::int32_t sector;
    };

    const TypeInfo& unusedType(std::int32_t number) const;
    const StateInfo& unusedState(std::int32_t number) const;
    void findTables();
    void review();
    void gather(int cell);
    [[noreturn]] void haltForDepth() const;
    Arena::Offset linkOf(int cell) const {
        return world.cells + static_cast<Arena::Offset>(cell) * Arena::Offset{sizeof(Arena::Offset)};
    }
    Arena::Offset firstEntry(int cell) const { return arena.at<Arena::Offset>(linkOf(cell)); }
    void leaveCell(const Entry& entry);
    /// Those of one object, from this link on.
    void freeEntries(Arena::Offset& link);

    std::span<const TypeInfo> types_;
    std::span<const StateInfo> states_;
    Mobj nobody_{.removed = true};
    std::size_t spent_ = 0, nextReview_ = 0;
    int depth_ = 0;
    Located lastPoint_{0, 0, ground.sectorAt(0, 0)};
    std::vector<Mobj*> visiting_;
};

/// Makes an empty arena a world with no objects.
void createWorld(const Build& build, Arena& arena);

} // namespace diorama::srb2
