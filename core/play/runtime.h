#pragma once

#include "core/base/diagnostics.h"
#include "core/level/symbols.h"
#include "core/play/arena.h"
#include "core/play/frame.h"

#include <functional>
#include <stop_token>

namespace diorama {

class Debugger;

/// What a user does to a live world, for one run.
struct Poke {
    enum class Kind : std::uint8_t { Move, Spawn, Set };

    Kind kind = Kind::Move;
    /// Unused by `Spawn`.
    ObjectId object = 0;
    /// Unused by `Set`.
    Vec3 position{};
    /// The type to spawn, or the field to set.
    std::string name;
    Value value;

    bool operator==(const Poke&) const = default;
};

/// All that reaches a world from outside in one frame.
struct Input {
    /// Bit n is `Description::buttons[n]`.
    std::uint32_t buttons = 0;
    /// Puts the player here as the frame starts.
    std::optional<Vec3> puppet;
    /// `Session` hands these to `Runtime::poke` before the step.
    std::vector<Poke> pokes;

    bool operator==(const Input&) const = default;
};

/// Something that the preview does not show, such as a sound.
struct Event {
    enum class Kind : std::uint8_t {
        Note,
        Contact, ///< two objects began to touch
        Hit,     ///< one hurt the other
        Message,
    };

    std::string text;
    Span span;
    Kind kind = Kind::Note;
    std::optional<ObjectId> from;
    std::optional<ObjectId> to;
};

/// What a step tells the outside. Nothing in it changes the world.
struct Observer {
    Diagnostics diagnostics;
    /// May be empty.
    std::function<void(const Event&)> onEvent;
    /// A step that is stopped ends with `Stop::Fault`.
    std::stop_token stop;
    /// May be null. It may hold the step up, for as long as it likes.
    Debugger* debugger = nullptr;
};

enum class Stop : std::uint8_t {
    EndOfFrame,
    Finished, ///< the program ended, and the world stays as it is
    Fault,    ///< the observer has the error; the world can be looked at but cannot go on
};

/// A level's compiled code and terrain. Never changes in play: every world that it runs is an `Arena`.
class Runtime {
public:
    virtual ~Runtime() = default;

    /// Makes an empty arena the world before frame 1.
    virtual void start(Arena& arena) const = 0;
    virtual Stop step(Arena& arena, const Input& input, Observer& observer) const = 0;
    /// Between two frames. If it cannot be done, the observer gets a warning and the world stays as it is.
    virtual void poke(Arena&, const Poke&, Observer& observer) const {
        observer.diagnostics.warning({}, "this engine's objects cannot be changed in play");
    }
    /// Hot reload: takes over a world that `previous` has run, which this was loaded against.
    /// False, with the world untouched, if it must be replayed from the start.
    virtual bool adopt(Arena& arena, const Runtime& previous) const = 0;

    virtual Frame frame(const Arena& arena) const = 0;
    /// The live ones, in order.
    virtual std::vector<ObjectId> objects(const Arena& arena) const = 0;
    /// The fields worth showing. `field` also knows `x`, `y`, `z` and `type`.
    virtual std::vector<std::string> fieldNames() const = 0;
    virtual bool hasField(std::string_view name) const = 0;
    virtual Value field(const Arena& arena, ObjectId object, std::string_view name) const = 0;

    /// A short hidden run, in worlds of its own.
    virtual Survey survey(Observer& observer) const = 0;
    /// Every file that it was built from.
    virtual std::vector<FileId> files() const = 0;
    /// What its sources can name, for completion. Slow enough to be asked for only when it is needed.
    virtual Symbols symbols() const { return {}; }
};

} // namespace diorama
