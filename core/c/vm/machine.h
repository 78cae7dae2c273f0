// The virtual machine. Natives are written against "core/c/vm/call.h".
#pragma once

#include "core/base/diagnostics.h"
#include "core/c/vm/heap.h"
#include "core/c/vm/memory.h"

#include <any>
#include <stop_token>

namespace diorama {
class Debugger;
}

namespace diorama::c {

struct MachineOptions {
    /// Costs four bytes of shadow for each byte of the memory map, and some speed.
    bool trackOrigins = false;
};

using TextSink = std::function<void(std::string_view)>;

/// What the host lends to one run.
struct RunSettings {
    /// Each backward jump and each call takes a step, and so does moving a few hundred bytes.
    std::uint64_t maxSteps = 10'000'000;
    std::stop_token stop;
    /// A `T*`, which natives get from `Call::host<T>()`.
    std::any host;
    /// The guest's `stdout` and `stderr`. Without a sink the text is dropped.
    TextSink output;
    TextSink errors;
    /// May be null. It may hold the run up between two statements.
    Debugger* debugger = nullptr;
};

struct Outcome {
    enum class Kind : std::uint8_t {
        Returned,
        Suspended,
        Trapped,
        /// The guest called `exit`, and `value` is the status.
        Exited,
        /// The stop token was set.
        Cancelled,
    };
    Kind kind = Kind::Returned;
    Value value;
    Diagnostic trap;
};

/// A program at work. All its state is in the arena, so this is only a view: make one whenever you need it,
/// and a new one after a reload.
class Machine {
public:
    /// Allocates a machine whose globals have their first values. Throws std::bad_alloc if it does not fit.
    static Arena::Offset create(const Program& program, Arena& arena, MachineOptions options = {});

    Machine(const Program& program, Arena& arena, Arena::Offset offset);

    /// Runs `function` on an empty stack, dropping any suspended run.
    Outcome start(FunctionId function, std::span<const Value> arguments = {},
                  const RunSettings& settings = {});
    Outcome resume(const RunSettings& settings = {});
    bool isSuspended() const { return state_->suspended; }

    /// Runs `function` to its end, above any suspended run, which is kept whatever the outcome.
    /// A native uses `Call::invoke`, which shares its caller's settings and steps.
    Outcome call(FunctionId function, std::span<const Value> arguments = {},
                 const RunSettings& settings = {});
    Outcome callAddress(Address function, std::span<const Value> arguments = {},
                        const RunSettings& settings = {});

    /// Set-up is the code that a reload cannot run again, such as an object's init. These nest.
    void beginSetup() { ++state_->setupDepth; }
    void endSetup() { state_->setupDepth -= inSetup() ? 1 : 0; }
    bool inSetup() const { return state_->setupDepth != 0; }

    const Program& program() const { return *program_; }
    Arena& arena() { return *arena_; }
    /// With only a const arena at hand, construct a `MemoryView`.
    Memory& memory() { return memory_; }
    const MemoryView& memory() const { return memory_; }
    Heap heap() { return {program_->memory, *arena_, *state_}; }
    /// For the machine's own parts and the C library.
    MachineState& state() { return *state_; }
    const MachineState& state() const { return *state_; }

private:
    const Program* program_;
    Arena* arena_;
    MachineState* state_;
    Memory memory_;
};

} // namespace diorama::c
