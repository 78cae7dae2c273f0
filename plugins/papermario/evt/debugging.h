#pragma once

#include "core/play/debugger_scope.h"
#include "plugins/papermario/runtime/world.h"

namespace diorama::papermario {

/// A script's turn, as the debugger sees it. The scripts that wait for it in `ExecWait` are its callers.
class DebuggedScript : private Activity {
public:
    DebuggedScript(Host& host, const Evt& script)
        : host_(host), script_(script), scope_(host.observer.debugger, *this) {}

    /// Not for a command that goes on from an earlier frame.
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
    std::optional<std::uint32_t> thread() const override;
    int depth() const override;
    void describe(const std::shared_ptr<const StoppedWorld>& world,
                  std::vector<StackFrame>& stack) const override;

    void reach() const;
    /// This one first.
    std::vector<const Evt*> waiting() const;

    Host& host_;
    const Evt& script_;
    DebugScope scope_;
};

} // namespace diorama::papermario
