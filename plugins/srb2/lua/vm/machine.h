// Runs a program on a heap. Its stack is empty between two calls from outside, so it is not in the arena.
#pragma once

#include "plugins/srb2/lua/tree.h"
#include "plugins/srb2/lua/vm/heap.h"
#include "plugins/srb2/lua/vm/program.h"

#include <cstdlib>
#include <initializer_list>

namespace diorama::srb2::lua {

class Machine;
struct Call;

struct Native {
    /// "string.sub(text, first, last)". With no bracket it has no name that a script can use.
    std::string_view signature;
    std::string_view help;
    /// Its results are those that it pushes, and then this one unless it is `Value::none()`.
    Value (*run)(Call&) = nullptr;

    std::string_view name() const { return signature.substr(0, signature.find('(')); }
};

/// The first of `Library::words`.
enum class Event : std::uint8_t {
    None,
    Index,
    NewIndex,
    UsedIndex,
    Call,
    Length,
    Equal,
    Less,
    LessOrEqual,
    ToString,
    Metatable,
};

/// The shelves that the machine uses. The host's come after them.
enum class Shelf : std::uint8_t { Constants, Words, Globals, StringMethods, Host };

/// Where a record has its id, a byte that is set once it is gone, and the offset of its custom fields.
struct RecordLayout {
    std::uint32_t idAt = 0, goneAt = 0, customAt = 0;
};

/// What a kind of host adds to the language. It never changes.
struct Library {
    Library();
    /// The number that the string of this text has as its `Header::word`.
    std::uint16_t addWord(std::string_view text);
    void add(std::span<const Native> more);

    std::vector<Native> natives;
    std::unordered_map<Value (*)(Call&), std::uint32_t> nativeNumbers;
    std::vector<std::string_view> words;

    RecordLayout record;
    /// By word.
    std::vector<Access> access;
};

/// What the language leaves to the game: records, handles and unknown globals.
class Host {
public:
    virtual ~Host() = default;
    virtual Value index(Value owner, Value key) = 0;
    virtual void assign(Value owner, Value key, Value value) = 0;
    virtual Value length(Value owner) = 0;
    virtual Value call(Value handle, Call& call) = 0;
    /// `lasts` is set if it will never be anything else.
    virtual Value global(Value name, bool& lasts) = 0;
    virtual void assignGlobal(Value name, Value value) = 0;
    /// After one of `Outline::assignments`.
    virtual void noteAssignment(std::size_t index, Value owner, Value key, Value value) = 0;
    virtual void noteEndOfFile() = 0;
    virtual void addRoots(std::vector<Value>& roots) = 0;
    /// Now and then in a long run. It may throw.
    virtual void review() = 0;
    /// At a limit. It throws something that no script can catch.
    [[noreturn]] virtual void halt(std::string message) = 0;
    /// Before each statement, while `Machine::isWatched` is set.
    virtual void reach(Span statement) = 0;
};

/// Thrown by `error`, and by anything that goes wrong in a script.
struct Error {
    Value value;
    Span span;
    /// Without the place that `value` may begin with.
    std::string message;
};

struct CallFrame {
    const Routine* routine;
    /// After the instruction that is running.
    const Instruction* next;
    /// Its closure is just below them, and its further arguments just below that.
    Value* registers;
    Value* results;
    int wanted, varargs;

    std::size_t place() const {
        return static_cast<std::size_t>(next - routine->code.data()) - (next != routine->code.data());
    }
};

class Machine : public Heap {
public:
    static constexpr int all = -1;

    /// It halts after `steps`, which are about one for each instruction.
    Machine(Arena& arena, Offset heap, const Program& program, const Library& library, Host& host,
            std::int64_t steps);

    /// Gives a new heap its words and its native functions.
    void install();
    /// After the program has grown, or is another.
    void loadConstants();

    Host& host() const { return host_; }
    const Program& program() const { return program_; }
    Table& shelf(Shelf which, std::size_t further = 0) const {
        return Heap::shelf(static_cast<std::size_t>(which) + further);
    }
    /// `state` may be null.
    Value native(Value (*run)(Call&), const Table* state = nullptr) const;
    const Native& nativeOf(Value function) const { return natives_[function.index()]; }

    Value* top() const { return top_; }
    void dropTo(Value* top) { top_ = top; }
    void push(Value value) {
        reserve(top_ + 1);
        *top_++ = value;
    }
    /// Calls what is at `function` with all above it, and leaves the results in their place.
    void call(Value* function, int wanted);
    /// Gives its first result.
    Value call(Value function, std::initializer_list<Value> arguments);
    /// Gives the error that ended the work, if one did. The stack is then as it was before.
    template <class Work>
    std::optional<Error> attempt(Work work) {
        const auto mark = this->mark();
        try {
            work();
            return std::nullopt;
        } catch (Error& error) {
            unwindTo(mark);
            return std::move(error);
        } catch (const OutOfMemory&) {
            haltForMemory();
        }
    }
    /// After a halt.
    void clearStack();

    /// `level` 1 blames the line that is running, 2 its caller's, and 0 puts no place in the value.
    [[noreturn]] void fail(std::string message, int level = 1);
    /// With no file if no script is running.
    Span where(int level = 1) const;
    /// The innermost last.
    std::span<const CallFrame> frames() const { return {frames_.get() + 1, frame_ + 1}; }
    void spend(std::size_t steps) {
        if ((fuel_ -= static_cast<std::int64_t>(steps)) < 0)
            refuel();
    }
    void collectGarbage();

    /// These honour metatables.
    Value index(Value owner, Value key);
    void assign(Value owner, Value key, Value value);
    bool isLess(Value left, Value right);
    std::string toText(Value value);

    void rawSet(Table& table, Value key, Value value);
    Value handlerOf(Value value, Event event) const;
    Value word(Event event) const {
        return itemsOf(shelf(Shelf::Words))[static_cast<std::size_t>(event) - 1];
    }
    /// Counts the work, and halts if it is too long to keep.
    Value string(std::string_view text);
    void checkLength(std::size_t bytes);
    /// A number, or a string that spells one.
    std::optional<std::int32_t> toNumber(Value value) const;

    Value newCoroutine(Value function);
    /// Its arguments are from `first` up. It leaves what it yields or returns in their place.
    std::optional<Error> resume(Value coroutine, Value* first);
    void yield();
    std::string_view statusOf(Value coroutine) const;
    Value runningCoroutine() const { return coroutine_; }

    bool isWatched = false;

private:
    struct Mark {
        CallFrame* frame;
        Value* top;
        int nesting;
    };
    struct Free {
        void operator()(void* memory) const { std::free(memory); }
    };

    Mark mark() const { return {frame_, top_, nesting_}; }
    void unwindTo(const Mark& mark);
    void reserve(Value* end) {
        if (end > cleared_)
            clearUpTo(end);
    }
    void clearUpTo(Value* end);
    void refuel();
    [[noreturn]] void haltForMemory();
    void nest();
    /// The text that the running instruction is about, in quotes.
    std::string culprit() const;

    /// Until the frame above `floor` returns, or a coroutine yields.
    void run(const CallFrame* floor);
    template <bool Watched>
    void interpret(const CallFrame* floor);
    /// Any instruction that leads on to the next, and is too rare or too slow to have its code in that loop.
    void execute(const Instruction& instruction, Value* registers);
    CallFrame* pushFrame();
    void enter(Value* function, int count, int wanted);
    /// The same, inline.
    void enterHere(Value* function, int count, int wanted);
    /// For anything but a closure. True if that led to one, which has been entered.
    bool callOther(Value* function, int count, int wanted);
    void callBuiltIn(Value* function, int count, int wanted);
    void deliver(Value* to, const Value* from, int count, int wanted);
    void makeClosure(Value* registers, const Instruction& instruction);
    std::byte* liveRecord(Value value) const;
    /// These two give false, with nothing done, where it takes a handler or the host.
    bool getField(Value owner, Value name, Value& result) const;
    bool setField(Value owner, Value name, Value value) const;
    Value global(Value name, bool keeps);
    Value arithmetic(Operator op, Value left, Value right);
    Value length(Value value);
    Value join(Value* first, Value* last);
    Value handlerFor(Operator op, Value left, Value right) const;
    Value sharedHandler(Value left, Value right, Event event) const;
    bool isEqual(Value left, Value right);
    bool isNotAbove(Value left, Value right);
    void beginCount(Value* counter);
    void suspend(Table& coroutine, const CallFrame* floor, Value* bottom);
    void revive(const Table& coroutine, Value* bottom, const std::vector<Value>& arguments);

    const Program& program_;
    const Library& library_;
    Host& host_;
    /// These two are the library's, one step nearer.
    const RecordLayout record_ = library_.record;
    const Native* const natives_ = library_.natives.data();
    const Value* constants_ = nullptr;
    std::unique_ptr<Value, Free> stack_;
    std::unique_ptr<CallFrame, Free> frames_;
    /// The first of `frames_` stands for none.
    CallFrame* frame_;
    Value* top_;
    /// Every value below this is valid, if stale, and the collector keeps them all.
    Value* cleared_;
    const CallFrame* lastFrame_;
    int nesting_ = 0;
    std::int64_t fuel_ = 0, stepsLeft_;
    Value coroutine_;
    int coroutineNesting_ = -1;
    bool isYielding_ = false;
};

std::string_view typeNameOf(Value value);
/// "nil", "a number".
std::string describeType(Value value);
/// As `tonumber` reads it.
std::optional<std::int32_t> parseNumber(std::string_view text, int base = 10);

/// The arguments of a native function, from 0. One of the wrong type is an error in the script.
struct Call {
    Machine& vm;
    Value* arguments;
    int count;

    Value operator[](int index) const { return index < count ? arguments[index] : Value(); }
    /// It may be nil, but not missing.
    Value any(int index) const;
    std::int32_t number(int index) const {
        return (*this)[index].isNumber() ? arguments[index].number() : convertedNumber(index);
    }
    std::int32_t numberOr(int index, std::int32_t otherwise) const {
        return (*this)[index].isNil() ? otherwise : number(index);
    }
    bool flag(int index) const { return (*this)[index].isTrue(); }
    std::string_view text(int index) const;
    Table& table(int index) const;
    Value function(int index) const;
    /// Of a function that was made with one.
    Table& state() const { return vm.at<Table>(offsetIn(arguments[-1])); }
    [[noreturn]] void refuse(int index, std::string_view wanted) const;

private:
    std::int32_t convertedNumber(int index) const;
};

} // namespace diorama::srb2::lua
