#include "core/c/vm/runner.h"

#include "core/c/debug/probe.h"
#include "core/c/vm/call.h"
#include "core/c/vm/op_families.h"
#include "core/c/vm/step_meter.h"
#include "core/c/vm/traps.h"

#include <algorithm>

namespace diorama::c {
namespace {

/// The stop token is polled between slices.
constexpr std::uint64_t sliceSteps = 1 << 14;
/// The last steps are given out one at a time, to see which loop spends them.
constexpr std::uint64_t maxWatchedSteps = 1 << 20;
/// Each of these takes some of the host's own stack.
constexpr std::uint32_t maxHostCalls = 100;

} // namespace

/// One entry from the host, whose caller's cursor is at `depth`. However it ends, short of suspending,
/// the stack is put back as it was.
class Runner::HostCall {
public:
    HostCall(Wiring& wiring, std::uint32_t depth, std::uint32_t freeRegister)
        : wiring_(wiring), outerFloor_(wiring.floor), depth_(depth), freeRegister_(freeRegister) {
        wiring.floor = wiring.callers + depth + 1;
        ++wiring.state->hostCalls;
    }
    HostCall(const HostCall&) = delete;
    HostCall& operator=(const HostCall&) = delete;

    ~HostCall() {
        auto& state = *wiring_.state;
        wiring_.floor = outerFloor_;
        --state.hostCalls;
        if (depth_ == 0 && state.suspended)
            return;
        state.cursor = wiring_.callers[depth_];
        state.depth = depth_;
        state.freeRegister = freeRegister_;
    }

private:
    Wiring& wiring_;
    Cursor* outerFloor_;
    std::uint32_t depth_;
    std::uint32_t freeRegister_;
};

Runner::Runner(Machine& machine, const RunSettings& settings)
    : machine_(machine), state_(machine.state()), settings_(settings), wiring_(machine),
      reserve_(settings.maxSteps) {}

Outcome Runner::start(FunctionId function, std::span<const Value> arguments) {
    return enter(function, arguments, true);
}

Outcome Runner::call(FunctionId function, std::span<const Value> arguments) {
    return enter(function, arguments, false);
}

Outcome Runner::resume() {
    const HostCall scope(wiring_, 0, 0);
    state_.suspended = false;
    ++state_.cursor.instruction;
    return proceed(true);
}

Outcome Runner::enter(FunctionId function, std::span<const Value> arguments, bool maySuspend) {
    if (function >= wiring_.functionCount)
        return trapHere(machine_, describeBadFunctionPointer(Program::addressOf(function)));
    const auto& callee = wiring_.functions[function];
    const auto window = state_.freeRegister;
    if (auto overflow = describeOverflow(wiring_, callee, window); !overflow.empty()) {
        auto outcome = trapHere(machine_, std::move(overflow));
        if (!outcome.trap.span.file)
            outcome.trap.span = callee.span;
        return outcome;
    }
    if (state_.hostCalls == maxHostCalls || window + arguments.size() > state_.registerCount)
        return trapHere(machine_,
                        fmt::format("runaway recursion: the call of '{}' is inside {} other callbacks",
                                    callee.name, state_.hostCalls));

    std::ranges::copy(arguments, wiring_.registers + window);
    const HostCall scope(wiring_, state_.depth, window);
    wiring_.callers[state_.depth++] = state_.cursor;
    const auto frame = state_.cursor.stack - callee.frameBytes;
    state_.cursor = {callee.length != 0 ? callee.entry : noInstruction, window, frame, frame};
    if (callee.length != 0)
        return proceed(maySuspend);
    try {
        return callNative(callee, window) ? refuseToSuspend(callee)
                                          : Outcome{.value = wiring_.registers[window]};
    } catch (Unwind& unwind) {
        return std::move(unwind.outcome);
    }
}

Outcome Runner::proceed(bool maySuspend) {
    if (!settings_.debugger)
        return proceed(maySuspend, nullptr);
    Probe probe(machine_, static_cast<std::uint32_t>(wiring_.floor - wiring_.callers), *settings_.debugger);
    auto outcome = proceed(maySuspend, &probe);
    if (outcome.kind == Outcome::Kind::Trapped)
        probe.noteTrap();
    return outcome;
}

Outcome Runner::proceed(bool maySuspend, Probe* probe) try {
    const bool isProbed = probe && probe->isWatched();
    for (;;) {
        const auto inHand = slice_;
        slice_ = isProbed ? interpretProbed(wiring_, slice_, *probe) : interpret(wiring_, slice_);
        StepMeter::count(std::max<std::int64_t>(inHand - slice_, 0) + (slice_ < 0 ? wiring_.debt : 0));
        if (probe)
            probe->catchUp(slice_ < 0);
        if (slice_ < 0) {
            if (auto outcome = refill())
                return std::move(*outcome);
            continue;
        }
        const auto& instruction = wiring_.code[state_.cursor.instruction];
        if (instruction.op == Op::Return)
            return {.value = wiring_.registers[state_.cursor.window + instruction.b]};
        const auto native = nativeCalledBy(instruction);
        if (!native)
            return trapHere(machine_, describeFault(wiring_));
        if (callNative(wiring_.functions[*native], state_.cursor.window + instruction.a)) {
            if (!maySuspend)
                return refuseToSuspend(wiring_.functions[*native]);
            state_.suspended = true;
            return {Outcome::Kind::Suspended};
        }
        ++state_.cursor.instruction;
    }
} catch (Unwind& unwind) {
    return std::move(unwind.outcome);
}

std::optional<FunctionId> Runner::nativeCalledBy(const Instruction& instruction) const {
    if (instruction.op == Op::CallNative)
        return static_cast<FunctionId>(instruction.imm);
    if (instruction.op != Op::CallPointer)
        return std::nullopt;
    const auto address = wiring_.registers[state_.cursor.window + instruction.b].as<Address>();
    const auto id = machine_.program().functionAt(address);
    return id && wiring_.functions[*id].length == 0 ? id : std::nullopt;
}

bool Runner::callNative(const Function& function, std::uint32_t window) try {
    Call call(*this, machine_, wiring_.registers + window);
    if (!function.native)
        call.fail("call of '{}', which nobody defines", function.name);
    state_.freeRegister = window + maxNativeArguments;
    function.native(call);
    wiring_.registers[window] = call.result();
    return call.suspends();
} catch (const Fault& fault) {
    auto outcome = trapHere(machine_, fault.what());
    if (!outcome.trap.span.file)
        outcome.trap.span = function.span;
    throw Unwind{std::move(outcome)};
}

Outcome Runner::refuseToSuspend(const Function& function) {
    return trapHere(machine_,
                    fmt::format("'{}' cannot wait for the next frame inside a callback", function.name));
}

std::optional<Outcome> Runner::refill() {
    slice_ = 0;
    reserve_ -= std::min(reserve_, std::exchange(wiring_.debt, 0));
    if (settings_.stop.stop_requested())
        return Outcome{Outcome::Kind::Cancelled};
    const auto watched = std::min(maxWatchedSteps, settings_.maxSteps / 2);
    if (reserve_ <= watched)
        watchForLoop();
    if (reserve_ == 0) {
        if (!suspect_)
            return trapHere(machine_, fmt::format("still running after {} steps", settings_.maxSteps));
        return trapAt(machine_, suspect_->depth, suspect_->jump,
                      fmt::format("endless loop: still running after {} steps", settings_.maxSteps));
    }
    const auto steps = reserve_ <= watched ? 1 : std::min(sliceSteps, reserve_ - watched);
    reserve_ -= steps;
    slice_ = static_cast<std::int64_t>(steps);
    return std::nullopt;
}

// A loop in a helper, or inside another loop, also goes round; but it ends, and the one around it does not.
void Runner::watchForLoop() {
    if (suspect_ && state_.depth < suspect_->depth)
        suspect_.reset();
    const auto here = state_.cursor.instruction;
    if (!isJump(wiring_.code[here].op))
        return;
    if (!suspect_ || (state_.depth == suspect_->depth && here > suspect_->jump))
        suspect_ = {state_.depth, here};
}

} // namespace diorama::c
