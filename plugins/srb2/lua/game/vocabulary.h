// What the game gives its scripts: functions, globals, and the fields of each kind of handle.
#pragma once

#include "core/level/symbols.h"
#include "plugins/srb2/lua/vm/machine.h"

namespace diorama::srb2::lua {

class Bridge;

enum class Kind : std::uint8_t {
    Globals, ///< no script sees this one
    Object,  ///< a `Tag::Record`, and not a handle
    Player,
    Command,
    Powers,
    Players,
    Thing,
    ThingArguments,
    ThingStrings,
    Things,
    Sector,
    Subsector,
    Sectors,
    Line,
    LineArguments,
    Lines,
    Vertex,
    Slope,
    Slab,
    Type,
    Types,
    State,
    States,
    Action,
    Rows, ///< a table of the game's that the preview only keeps, such as `sfxinfo`
};
constexpr std::size_t kindCount = static_cast<std::size_t>(Kind::Rows) + 1;

/// The index of `skincolors` among the `Rows`.
constexpr int colourRows = 0;

/// Nil for an index of -1.
constexpr Value handle(Kind kind, std::int64_t index = 0) {
    return index < 0
               ? Value()
               : Value(Tag::Handle, static_cast<std::uint32_t>(index + 1), static_cast<std::uint32_t>(kind));
}
constexpr bool isA(Value value, Kind kind) {
    return value.tag() == Tag::Handle && value.extra() == static_cast<std::uint32_t>(kind);
}

struct Field {
    std::string_view name;
    std::string_view help;
    /// With neither function it is only kept for the script, and starts as `initial`.
    Value (*get)(Bridge&, Value owner) = nullptr;
    void (*set)(Bridge&, Value owner, Value value) = nullptr;
    /// The name of the class of its value, for completion.
    std::string_view type;
    Value initial;
    /// Of an object's, for the machine to use without asking.
    Access access;
    /// Of a global: it is always the same, so the machine need only ask once.
    bool lasts = false;
};

struct Class {
    Kind kind = Kind::Globals;
    std::string_view name;
    std::vector<Field> fields;
    /// For any other key. Without these it is nil, and cannot be set.
    Value (*item)(Bridge&, Value owner, Value key) = nullptr;
    void (*setItem)(Bridge&, Value owner, Value key, Value value) = nullptr;
    /// Without it, `#` gives its index.
    std::size_t (*length)(Bridge&) = nullptr;
};

/// Fields that the preview has no use for, parted by spaces.
void addKept(Class& owner, std::string_view names, Value initial);

Class globalsClass();
Class objectClass();
std::vector<Class> playerClasses();
std::vector<Class> mapClasses();
std::vector<Class> tableClasses();

std::span<const Native> loadingFunctions();
std::span<const Native> objectFunctions();
std::span<const Native> playerFunctions();
std::span<const Native> mapFunctions();
std::span<const Native> searchFunctions();

/// What `super` is anywhere else.
Value refuseSuper(Call& call);

struct Vocabulary {
    Library library;
    std::array<Class, kindCount> classes;
    /// By kind, then by word. Null where it has none.
    std::array<std::vector<const Field*>, kindCount> fields;

    /// Whether it is a function of the game's that does nothing here.
    static bool isLacking(const Native& native);
};

const Vocabulary& vocabulary();
/// For completion.
void addVocabulary(Symbols& symbols);

} // namespace diorama::srb2::lua
