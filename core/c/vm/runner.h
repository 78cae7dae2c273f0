#pragma once

#include "core/c/vm/interpreter.h"

namespace diorama::c {

/// Thrown through a native, to end the run that called it.
struct Unwind {
    Outcome outcome;
};

/// One run: feeds the interpreter its steps, and does what it stops for.
class Runner {
public:
    Runner(Machine& machine, const RunSettings& settings);

    Outcome start(FunctionId function, std::span<const Value> arguments);
    Outcome resume();
    Outcome call(FunctionId function, std::span<const Value> arguments);

    const RunSettings& settings() const { return settings_; }
    void chargeForBytes(std::uint64_t bytes) { slice_ = wiring_.charge(slice_, bytes); }

private:
    class HostCall;

    /// The outermost loop that went round during the last steps.
    struct Suspect {
        std::uint32_t depth = 0;
        std::uint32_t jump = 0;
    };

    Outcome enter(FunctionId function, std::span<const Value> arguments, bool maySuspend);
    Outcome proceed(bool maySuspend);
    /// `probe` may be null.
    Outcome proceed(bool maySuspend, Probe* probe);
    std::optional<FunctionId> nativeCalledBy(const Instruction& instruction) const;
    /// Leaves the result in register `window`. True if the native asked to suspend.
    bool callNative(const Function& function, std::uint32_t window);
    Outcome refuseToSuspend(const Function& function);
    std::optional<Outcome> refill();
    void watchForLoop();

    Machine& machine_;
    MachineState& state_;
    const RunSettings& settings_;
    Wiring wiring_;
    /// The steps that the interpreter has, and those that it has yet to be given.
    std::int64_t slice_ = 0;
    std::uint64_t reserve_;
    std::optional<Suspect> suspect_;
};

} // namespace diorama::c
