#pragma once

#include "core/c/debug/debug_info.h"
#include "core/c/vm/machine.h"
#include "core/play/debugger_scope.h"

namespace diorama::c {

/// Shows the debugger one call from the host, and the calls that it makes.
class Probe : private Activity {
public:
    /// The call has `floor` callers.
    Probe(Machine& machine, std::uint32_t floor, Debugger& debugger);

    /// Whether `before` must hear of every instruction.
    bool isWatched() const { return scope_.isWatched() && info_; }
    void before(const Cursor& cursor, std::uint32_t depth);
    /// The interpreter has stopped, and left its cursor in the machine. It may try that instruction again.
    void catchUp(bool triesAgain);
    void noteTrap() const { scope_.noteTrap(); }

private:
    /// The last statement that a call has started.
    struct Visit {
        FileId file;
        std::uint32_t line = 0;
        std::uint32_t instruction = 0;
    };

    std::optional<std::uint32_t> object() const override;
    std::optional<std::uint32_t> thread() const override { return std::nullopt; }
    int depth() const override;
    void describe(const std::shared_ptr<const StoppedWorld>& world,
                  std::vector<StackFrame>& stack) const override;

    /// Of the calls that have code, the innermost first.
    std::vector<Cursor> cursors() const;
    bool isUsers(const Cursor& cursor) const;
    void startStatement();

    Machine& machine_;
    const DebugInfo* info_;
    std::uint32_t floor_;
    Cursor cursor_;
    std::uint32_t depth_;
    bool triesAgain_ = false;
    /// By depth, from `floor_`.
    std::vector<Visit> visits_;
    DebugScope scope_;
};

} // namespace diorama::c
