#pragma once

#include "core/play/debugger_scope.h"
#include "plugins/srb2/lua/game/bridge.h"

#include <utility>

namespace diorama::srb2::lua {

/// One call from the game into a script, as the debugger sees it.
class Callback : private Activity {
public:
    /// It is `innermost` while it lasts. `subject` may be null.
    Callback(Bridge& bridge, const Mobj* subject, Callback*& innermost)
        : bridge_(bridge), subject_(subject), innermost_(innermost), outer_(std::exchange(innermost, this)),
          firstFrame_(bridge.vm.frames().size()) {
        if (auto* debugger = bridge.game().observer.debugger)
            bridge.vm.isWatched = scope_.emplace(debugger, static_cast<const Activity&>(*this)).isWatched();
    }
    ~Callback() override {
        scope_.reset();
        innermost_ = outer_;
        bridge_.vm.isWatched = outer_ && outer_->isWatched();
    }

    void reach(Span statement) const;
    /// Once it has returned.
    void settle() const {
        if (isWatched())
            scope_->settle();
    }

private:
    bool isWatched() const { return scope_ && scope_->isWatched(); }
    std::span<const CallFrame> frames() const;
    std::optional<std::uint32_t> object() const override {
        return subject_ ? std::optional(subject_->self.id) : std::nullopt;
    }
    int depth() const override { return static_cast<int>(frames().size()); }
    void describe(const std::shared_ptr<const StoppedWorld>& world,
                  std::vector<StackFrame>& stack) const override;

    Bridge& bridge_;
    const Mobj* subject_;
    Callback*& innermost_;
    Callback* outer_;
    std::size_t firstFrame_;
    std::optional<DebugScope> scope_;
};

} // namespace diorama::srb2::lua
