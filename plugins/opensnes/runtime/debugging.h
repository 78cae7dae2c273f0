#pragma once

#include "core/play/debugger_scope.h"
#include "plugins/opensnes/runtime/world.h"

namespace diorama::opensnes {

/// Tells the debugger whose callback is running.
class DebuggedFrame : private Activity {
public:
    explicit DebuggedFrame(const Host& host) : world_(host.world), scope_(host.observer.debugger, *this) {}

private:
    std::optional<std::uint32_t> object() const override {
        // An init's object is the one that it has made, once it has.
        const auto slot = world_.load.active ? world_.pool.owner : world_.runningSlot();
        return slot == noSlot ? std::nullopt : std::optional(world_.pool.slots[slot].id);
    }
    /// The whole game is one program.
    std::optional<std::uint32_t> thread() const override { return std::nullopt; }

    const World& world_;
    DebugScope scope_;
};

} // namespace diorama::opensnes
