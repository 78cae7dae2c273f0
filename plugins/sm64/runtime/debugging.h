#pragma once

#include "core/play/debugger_scope.h"
#include "plugins/sm64/runtime/world.h"

namespace diorama::sm64 {

/// One object's turn at its behaviour script, as the debugger sees it.
class DebuggedTurn : private Activity {
public:
    /// `command` follows the command that is being run.
    DebuggedTurn(Host& host, const c::Address& command)
        : host_(host), object_(host.ram.currentObject), command_(command),
          scope_(host.observer.debugger, *this) {}

    void beforeCommand() const {
        if (scope_.isWatched())
            reach();
    }
    void afterCommand() const {
        if (scope_.isWatched())
            scope_.settle();
    }

private:
    std::optional<std::uint32_t> object() const override;
    int depth() const override;
    void describe(const std::shared_ptr<const StoppedWorld>& world,
                  std::vector<StackFrame>& stack) const override;

    void reach() const;
    /// The command, then each `CALL` that waits for it.
    std::vector<c::Address> commands() const;

    Host& host_;
    GuestPtr<Object> object_;
    const c::Address& command_;
    DebugScope scope_;
};

} // namespace diorama::sm64
