// Turns one function's tree into instructions. Registers are taken and given back like a stack.
#pragma once

#include "plugins/srb2/lua/vm/compiler.h"

#include <optional>
#include <span>
#include <unordered_set>

namespace diorama::srb2::lua {

/// What the functions of one file share.
struct FileCompilation {
    Program& program;
    Outline& outline;
    /// The locals that closures capture, which live in cells. A first pass finds them.
    std::unordered_set<const Name*>& captured;
    std::uint32_t chunk = 0;
};

class RoutineCompiler {
public:
    /// `outer` is null for a file.
    RoutineCompiler(FileCompilation& file, RoutineCompiler* outer) : file_(file), outer_(outer) {}

    /// Gives its number in the program. Throws a `SyntaxError` at one of the game's limits.
    std::uint32_t compile(std::span<const Name> parameters, bool takesVarargs, const Block& body,
                          std::string name, Span span);

private:
    using Register = int;
    using Jumps = std::vector<std::size_t>;
    static constexpr int all = -1;

    struct Local {
        const Name* name = nullptr;
        Register place = 0;
        bool isCell = false;
        const Expression* initialiser = nullptr;
        std::size_t listed = 0;
    };
    /// The game reads a local only when its operator runs, so a cell is opened as late as that.
    struct Operand {
        Register place = 0;
        bool isCell = false;
    };
    struct Target {
        const Expression* written = nullptr;
        Operand owner;
        /// Empty for a name, or a field with a name.
        std::optional<Operand> key;
    };
    struct Loop {
        Jumps breaks, continues;
    };
    /// A number that the compiler knows is true wherever the game's compiler decides for itself.
    enum class Zero : std::uint8_t { IsFalse, IsTrue };
    struct Test {
        bool jumpsIf = false;
        Zero zero = Zero::IsTrue;
        /// Where the value must be when it jumps.
        std::optional<Register> keep;
    };

    std::size_t emit(Op op, Span span, int a = 0, int b = 0, int c = 0, std::int32_t k = 0);
    void aim(std::size_t jump, std::size_t target);
    void land(const Jumps& jumps);
    std::size_t here() const { return routine_.code.size(); }
    Register take(Span span, int count = 1);
    std::int32_t stringNumber(const std::string& text);
    void declare(const Name& name, Register place, const Expression* initialiser = nullptr);
    void closeScope(std::size_t locals, Register free);
    const Local* findLocal(std::string_view name) const;
    std::optional<int> findCapture(const std::string& name, Span span);
    bool isGlobal(const Expression& written);
    bool runsOnce() const { return !outer_ && loops_.empty(); }

    void block(const Block& statements);
    void statement(const Statement& written);
    void local(const Statement& written);
    void assignment(const Statement& written);
    Target target(const Expression& written, bool copies);
    void store(const Target& target, Register value);
    void branches(const Statement& written);
    void conditionalLoop(const Statement& written);
    void forLoop(const Statement& written);
    void finish(const Statement& written);

    void into(const Expression& written, Register result);
    Register pushed(const Expression& written);
    Operand operand(const Expression& written);
    Register opened(Operand operand, Span span);
    Register inRegister(const Expression& written) { return opened(operand(written), written.span); }
    /// Into new registers. Gives how many there are, or `all` if the last one gives as many as it has.
    int pushList(std::span<const Expression> list, int wanted, Span span);
    void pushResults(const Expression& written, int wanted, Op call = Op::Call);
    void readName(const Expression& written, Register result);
    void read(const Target& target, Register result);
    void closure(const Expression& written, Register result);
    void table(const Expression& written, Register result);
    void arithmetic(const Expression& written, Register result);
    void join(const Expression& written, Register result);
    void test(const Expression& written, const Test& how, Jumps& jumps);
    void compare(const Expression& written, bool jumpsIf, Jumps& jumps);

    FileCompilation& file_;
    RoutineCompiler* outer_;
    Routine routine_;
    std::vector<Local> locals_;
    std::vector<Loop> loops_;
    /// What `$` stands for.
    std::vector<Target> targets_;
    /// For a function that is being assigned or passed.
    std::string nextName_;
    Register free_ = 0;
    bool startsStatement_ = false;
};

} // namespace diorama::srb2::lua
