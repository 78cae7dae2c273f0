#pragma once

#include "core/play/debugger_scope.h"
#include "plugins/galaxy/runtime/world.h"

namespace diorama::galaxy {

/// Tells the debugger which actor a call from the engine is about.
class DebuggedCall : private Activity {
public:
    DebuggedCall(const Host& host, Address about)
        : world_(host.world), about_(about), scope_(host.observer.debugger, *this) {}

private:
    std::optional<std::uint32_t> object() const override { return objectAt(about_); }
    std::optional<std::uint32_t> thread() const override { return about_; }
    std::optional<std::uint32_t> objectAt(Address address) const override {
        for (auto index = unnumberedActors; index < world_.actors.count; ++index)
            if (world_.actors.items[index].address.address == address)
                return index - unnumberedActors;
        return std::nullopt;
    }

    const World& world_;
    Address about_;
    DebugScope scope_;
};

} // namespace diorama::galaxy
