// Joins a machine to the game, for as long as the scripts load or one tic lasts.
#pragma once

#include "plugins/srb2/lua/game/image.h"
#include "plugins/srb2/lua/game/vocabulary.h"
#include "plugins/srb2/runtime/game.h"

namespace diorama::srb2::lua {

class Callback;
class Loader;

/// What a line of `print` begins with, in the event log.
constexpr std::string_view printMark = "print:";
/// A script cannot make an object smaller.
constexpr Fixed leastScale = fracUnit / 100;

/// The heap's shelves after the machine's own.
enum class Store : std::uint8_t {
    Hooks,        ///< their functions
    StateActions, ///< by state, a function that is its action
    Definitions,  ///< by action, the functions that scripts have given its name, the oldest first
    CustomFields, ///< by handle
};

class Bridge final : public Host, public Scripting {
public:
    /// The game calls its scripts through this until it is destroyed.
    explicit Bridge(Game& game);
    Bridge(Loader& loader, Arena& arena, const Image& image, const Definitions& tables);
    Bridge(const Bridge&) = delete;
    ~Bridge() override;

    const Image& image;
    const Definitions& definitions;
    Machine vm;

    /// Each is an error in the script at the other time.
    Game& game() { return game_ ? *game_ : refuseWhileLoading(); }
    Loader& loader();
    bool isLoading() const { return loader_ != nullptr; }
    Table& store(Store which) const { return vm.shelf(Shelf::Host, static_cast<std::size_t>(which)); }

    /// Nil for null.
    static Value valueOf(const Mobj* object) {
        return object ? Value(Tag::Record, object->self.id + 1, object->self.offset / 16) : Value();
    }
    static Ref refOf(Value record) { return {offsetIn(record), record.index()}; }
    /// It is an error if it has been removed.
    Mobj& object(Value record);
    /// For a field that is being set.
    std::int32_t number(Value value);
    std::int32_t numberBelow(Value value, std::int64_t limit, std::string_view what);
    Value customField(Value owner, Value key);
    void setCustomField(Value owner, Value key, Value value);

    /// Calls a function for the game. An error is reported, once for each place, and gives nil.
    Value callBack(const Mobj* subject, Value function, std::initializer_list<Value> arguments);
    /// The newest function of this action's name, or nil.
    Value definitionOf(std::int32_t action) const;
    void defineAction(Value name, Value function);
    /// What `super` is now.
    Value replacedAction() const;
    /// Takes over a world that another version of the scripts has run. False if that cannot be done.
    bool adoptHeap();

    Value index(Value owner, Value key) override;
    void assign(Value owner, Value key, Value value) override;
    Value length(Value owner) override;
    Value call(Value handle, Call& call) override;
    Value global(Value name, bool& lasts) override;
    void assignGlobal(Value name, Value value) override;
    void noteAssignment(std::size_t index, Value owner, Value key, Value value) override;
    void noteEndOfFile() override;
    void addRoots(std::vector<Value>& roots) override;
    void review() override;
    [[noreturn]] void halt(std::string message) override;
    void reach(Span statement) override;

    HookResult run(Hook hook, Mobj* subject, const HookArguments& arguments) override;
    bool actForState(Mobj& actor, std::int32_t state, std::int32_t var1, std::int32_t var2) override;
    bool actInstead(std::string_view action, Mobj& actor, std::int32_t var1, std::int32_t var2) override;
    Span place() const override { return vm.where(); }

private:
    /// The definition of an action that is running. They count from 1.
    struct Acting {
        std::int32_t action = 0;
        std::uint32_t definition = 0;
        int depth = 0;
    };

    [[noreturn]] Game& refuseWhileLoading();
    const Field* fieldOf(Kind kind, Value key) const;
    Table* customFieldsOf(Value owner, bool makes);
    void report(Span place, const std::string& message);
    Value callHook(Hook hook, Value function, Mobj* subject, const HookArguments& arguments);
    bool actByName(std::int32_t action, Mobj& actor, std::int32_t var1, std::int32_t var2);
    void act(const Acting& as, Value function, Mobj& actor, std::int32_t var1, std::int32_t var2);

    const Vocabulary& vocabulary_ = vocabulary();
    Game* game_ = nullptr;
    Loader* loader_ = nullptr;
    Acting acting_;
    Callback* callback_ = nullptr;
};

inline Bridge& bridgeOf(const Call& call) {
    return static_cast<Bridge&>(call.vm.host());
}
inline Game& gameOf(const Call& call) {
    return bridgeOf(call).game();
}
/// An argument that must be a live object.
Mobj& objectIn(const Call& call, int index);
/// Null for nil, or for one that has been removed.
Mobj* optionalObjectIn(const Call& call, int index);
std::int32_t numberIn(const Call& call, int index, const Names& names, std::string_view what);

/// The value of a constant, as Lua spells it.
std::optional<std::int32_t> luaConstant(const Definitions& definitions, std::string_view name);
/// With the right spelling, if it is only the case that is wrong.
std::string whyNoConstant(const Definitions& definitions, std::string_view name);
/// Whether reading this name is an error, and not nil, when there is no such constant.
bool mustBeConstant(std::string_view name);
/// MAP01 is 1.
std::int32_t mapNumber(const Game& game);

/// The game gives a position check back its mover after one that a script has asked for, and nothing else.
template <class Work>
void keepingMover(Game& game, Work work) {
    auto* const mover = game.probe.mover;
    work();
    game.probe.mover = mover;
}

} // namespace diorama::srb2::lua
