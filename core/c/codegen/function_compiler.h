// Turns one function's tree into instructions. Scalars whose address is never taken live in registers;
// a struct or an array is handled by its address.
#pragma once

#include "core/c/codegen/emitter.h"
#include "core/c/codegen/linker.h"

#include <span>

namespace diorama::c {

class FunctionCompiler {
public:
    FunctionCompiler(Linker& linker, Emitter& out, const DataModel& model)
        : linker_(linker), out_(out), model_(model) {}

    void compile(const Symbol& function);

private:
    struct Home {
        /// Holds the value, or for an indirect local its address.
        std::optional<Register> held;
        std::int32_t frameOffset = 0;
    };
    enum class Access : std::uint8_t { None, Read, Write };
    /// An address that is not yet computed, so that a load or store can do most of it.
    struct Place {
        /// `Mode::At`, `Mode::Global` or `Mode::Local`.
        Mode mode = Mode::At;
        Register base = 0;
        std::uint32_t offset = 0;
        std::optional<Register> index;
        std::uint32_t scale = 0;
        /// If not 0, the index is yet to be checked against this.
        std::uint32_t bound = 0;
        std::string_view arrayName;
        Access access = Access::None;
    };

    // statements.cpp
    void house(const Symbol& local);
    void showToDebugger(const Symbol& local, Span declaration);
    bool isPlaceToStop(const Stmt& statement) const;
    void receiveParameters(const Symbol& function);
    Register compileBlock(const Block& block, const Expr* result = nullptr, Register target = 0);
    void compileStatement(const Stmt& statement);
    void compileReturn(const Expr* value);
    void initialise(const Symbol& local);
    void dispatch(Register value, const Type& type, std::span<const Case> cases, Label otherwise);
    void dispatchByTable(Register value, std::span<const Case> cases, Label otherwise);

    // values.cpp
    /// May compute into `target`; gives the register that has the value.
    Register value(const Expr& expr, Register target);
    /// Leaves one more register in use, unless the value is a variable's.
    Register value(const Expr& expr);
    void valueInto(const Expr& expr, Register target);
    void discard(const Expr& expr);
    Register compute(const Expr& expr, Register target);
    /// `target` if it may be overwritten early, otherwise a new register.
    Register scratch(Register target);
    std::optional<Register> registerOf(const Expr& expr) const;
    void move(Register target, Register source);
    void loadConstant(Register target, std::uint64_t bits);
    void constant(const Expr& expr, Register target);
    void withImmediate(Op op32, bool isWide, Register target, Register source, std::uint64_t bits);
    Register extend(Register target, Register source, const Type& type);
    Register convert(Register target, Register source, const Type& from, const Type& to);
    Register convertFloating(Register target, Register source, const Type& from, const Type& to);
    void binary(const Expr& expr, Register target, bool extends = true);
    Register choose(const Expr& expr, std::optional<Register> target);
    Register call(const Expr& expr, Register target);
    void passVariadic(std::span<const Expr* const> arguments, Register target);

    // branches.cpp
    void branch(const Expr& test, bool when, Label target);
    void branchOnComparison(const Expr& test, bool when, Label target);
    void branchOnConstant(Operator op, Register left, std::uint64_t right, const Type& type, bool when,
                          Label target);
    void branchOnRegisters(Operator op, Register left, Register right, const Type& type, bool when,
                           Label target);
    void jump(Label target);

    // memory.cpp
    Place placeOf(const Symbol& symbol, Span use);
    Place placeOf(const Expr& expr, Access access);
    Place pointee(const Expr& pointer, Access access);
    Place element(const Expr& offset, Access access);
    void checkIndex(Place& place);
    void foldIndex(Place& place);
    Register addressOf(Place place, Register target);
    void transfer(bool stores, int family, Register value, Place& place, std::uint32_t width);
    void load(Register target, Place& place, const Type& type, const Member* bitField);
    void store(Register source, Place& place, const Type& type, const Member* bitField);
    Register valueToStore(const Expr& expr, Register target, bool isUsed);
    Register assign(const Expr& expr, std::optional<Register> target);
    Register update(const Expr& expr, std::optional<Register> target);

    Linker& linker_;
    Emitter& out_;
    const DataModel& model_;
    const FunctionBody* body_ = nullptr;
    /// The next block that is statements as they were written, and not the inside of an expression.
    const Block* writtenBlock_ = nullptr;
    std::unordered_map<const Symbol*, Home> homes_;
};

} // namespace diorama::c
