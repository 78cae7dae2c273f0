#pragma once

#include "core/play/debugger_pause.h"
#include "core/play/debugger_scope.h"
#include "plugins/srb2/runtime/game.h"

namespace diorama::srb2 {

/// With its trace fields as its parts.
Variable objectVariable(std::string name, const Definitions& definitions,
                        const std::shared_ptr<const StoppedWorld>& world, Ref ref);
/// A path such as `target.health`, or a constant.
Variable evaluateWatch(std::string_view watch, std::vector<Variable> variables,
                       const Definitions& definitions);

/// An object that enters a state, or runs its action, as the debugger sees it. It may stop as it is made.
class DebuggedState : private Activity {
public:
    DebuggedState(const Game& game, const Mobj& object, std::int32_t state)
        : game_(game), object_(object), state_(state), scope_(game.observer.debugger, *this) {
        if (scope_.isWatched())
            scope_.reach(lines());
    }

    /// Once the state has done its work.
    void finish() const {
        if (scope_.isWatched())
            scope_.settle();
    }

private:
    std::optional<std::uint32_t> object() const override { return object_.self.id; }
    int depth() const override { return lines().file ? 1 : 0; }
    void describe(const std::shared_ptr<const StoppedWorld>& world,
                  std::vector<StackFrame>& stack) const override;

    /// Its whole block. No file for one of the game's own.
    Span lines() const;

    const Game& game_;
    const Mobj& object_;
    std::int32_t state_;
    DebugScope scope_;
};

} // namespace diorama::srb2
