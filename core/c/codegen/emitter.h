#pragma once

#include "core/c/debug/debug_info.h"
#include "core/c/syntax/tree.h"

#include <utility>

namespace diorama::c {

using Register = std::uint16_t;

/// Thrown when a function outgrows the machine's registers or frame.
struct FunctionTooLarge {};

/// Appends one function's instructions to a program, and hands out its labels, registers and frame.
/// Registers and frame bytes are taken and given back as on a stack.
class Emitter {
public:
    Emitter(Program& program, DebugInfo& debugInfo, Label labelCount);

    /// Where the instructions that follow come from.
    void at(Span span) { span_ = span; }
    void add(const Instruction& instruction, std::string_view note = {});
    void jump(const Instruction& instruction, Label target);
    Label newLabel();
    void mark(Label label);

    /// A variable's register must keep its value until the last instruction that assigns to it.
    Register push(bool holdsVariable = false);
    bool holdsVariable(Register target) const { return holdsVariable_[target]; }
    std::size_t registersInUse() const { return holdsVariable_.size(); }
    void releaseRegisters(std::size_t keep) { holdsVariable_.resize(keep); }

    std::int32_t reserveFrame(std::uint64_t bytes);
    std::uint32_t frameInUse() const { return frame_; }
    void releaseFrame(std::uint32_t keep) { frame_ = keep; }

    /// The next instruction is a place for the debugger to stop.
    void startStatement(Span span);
    /// Whether no statement so far has started this late in the text.
    bool isAfterStatements(Span span) const;
    /// It is in scope from the next instruction until `endLocals` is given a count from before it.
    void addLocal(DebugInfo::Local local);
    std::size_t localCount() const { return debugInfo_.locals.size(); }
    void endLocals(std::size_t keep);

    /// Resolves the jumps.
    void finish(Function& function);

private:
    std::uint32_t next() const { return static_cast<std::uint32_t>(program_.code.size()); }
    std::uint32_t destination(Label label) const;
    void finishStatements(const Function& function);

    Program& program_;
    DebugInfo& debugInfo_;
    std::size_t firstStatement_;
    std::uint32_t entry_;
    Span span_;
    std::vector<std::uint32_t> labels_;
    std::map<std::uint32_t, Label> jumps_;
    std::vector<bool> holdsVariable_;
    std::size_t mostRegisters_ = 1;
    std::uint32_t frame_ = 0;
    std::uint32_t mostFrame_ = 0;
};

} // namespace diorama::c
