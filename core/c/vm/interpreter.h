// The inner loop. It does only what is quick and succeeds. At anything else (a native, the last return, a
// fault, the end of its steps) it stops with the cursor on that instruction, and the runner takes over.
#pragma once

#include "core/c/vm/machine.h"

namespace diorama::c {

class Probe;

constexpr std::uint32_t bytesPerStep = 256;

/// A machine's parts as host pointers, worked out once for a run.
struct Wiring {
    explicit Wiring(Machine& owner);

    Machine* machine;
    MachineState* state;
    const Instruction* code;
    const Function* functions;
    std::uint64_t functionCount;
    std::byte* memory;
    Cell* shadow;
    std::uint64_t readable;
    std::uint64_t writable;
    Address base;
    Address stackStart;
    Value* registers;
    Value* registersEnd;
    Cursor* callers;
    Cursor* callersEnd;
    /// A return with the callers ending here goes back to the host.
    Cursor* floor = nullptr;
    /// Steps that were spent beyond those in hand.
    mutable std::uint64_t debt = 0;

    /// What is left of `steps` after work on this many bytes.
    [[gnu::always_inline]] std::int64_t charge(std::int64_t steps, std::uint64_t bytes) const {
        const auto left = steps - static_cast<std::int64_t>(bytes / bytesPerStep);
        if (left >= 0)
            return left;
        debt += static_cast<std::uint64_t>(-left);
        return 0;
    }
};

/// Returns the steps that are left, or -1 if it stopped for want of one.
std::int64_t interpret(const Wiring& wiring, std::int64_t steps);
/// The same, while `probe` hears of each instruction. It is code of its own, so that the other pays nothing.
std::int64_t interpretProbed(const Wiring& wiring, std::int64_t steps, Probe& probe);

} // namespace diorama::c
