#include "core/c/vm/interpreter.h"

#include "core/c/debug/probe.h"
#include "core/c/vm/ops_arithmetic.h"
#include "core/c/vm/ops_control.h"
#include "core/c/vm/ops_conversion.h"
#include "core/c/vm/ops_memory.h"
#include "core/c/vm/setup_marks.h"

namespace diorama::c {
namespace {

enum class Uses : std::uint8_t { None, B, C, BC };

#define DIORAMA_C_USES(name, uses) Uses::uses,
constexpr std::array operandsUsed{DIORAMA_C_OPS(DIORAMA_C_USES)};

/// A load that takes part of a literal's field, or more than it, computes a new number from it.
void consumeUnlessWhole(const Wiring& wiring, const Instruction& load, const Value* window, Address frame) {
    const auto [kind, mode, width] = transferOf(load.op);
    const auto address = addressOf(load, mode, width, window, frame);
    auto& memory = wiring.machine->memory();
    if (memory.canRead(address, width) &&
        !cell::isWholeLiteral(wiring.shadow + (address - wiring.base), width))
        memory.consume(address, width);
}

[[gnu::noinline]] void recordSetup(const Wiring& wiring, const Instruction& instruction, const Value* window,
                                   Address frame) {
    auto& machine = *wiring.machine;
    SetupMarks(machine.program(), machine.arena(), *wiring.state).ran[&instruction - wiring.code] = 1;
    const auto uses = operandsUsed[static_cast<std::size_t>(instruction.op)];
    if (uses == Uses::B || uses == Uses::BC)
        machine.memory().consume(window[instruction.b]);
    if (uses == Uses::C || uses == Uses::BC)
        machine.memory().consume(window[instruction.c]);
    if (isLoad(instruction.op))
        consumeUnlessWhole(wiring, instruction, window, frame);
}

DIORAMA_C_INLINE Cpu cpuAtCursor(const Wiring& wiring, std::int64_t steps) {
    const auto start = wiring.state->cursor;
    return {.wiring = wiring,
            .ip = wiring.code + start.instruction,
            .window = wiring.registers + start.window,
            .callers = wiring.callers + wiring.state->depth,
            .steps = steps,
            .frame = start.frame,
            .stack = start.stack};
}

DIORAMA_C_INLINE std::uint32_t depthOf(const Cpu& cpu) {
    return static_cast<std::uint32_t>(cpu.callers - cpu.wiring.callers);
}

DIORAMA_C_INLINE std::int64_t leaveCursor(const Cpu& cpu) {
    cpu.wiring.state->cursor = cpu.cursor();
    cpu.wiring.state->depth = depthOf(cpu);
    return cpu.steps;
}

/// A test of the next op costs the host much less than a jump through the table, so each op runs on into
/// those that compiled C most often has after it.
template <bool tracked, Op... likely>
DIORAMA_C_INLINE bool runOnInto(Cpu& cpu) {
    bool goesOn = true;
    [[maybe_unused]] const auto next = cpu.ip->op;
    static_cast<void>(((next == likely && (goesOn = execute<likely, tracked>(cpu), true)) || ...));
    return goesOn;
}

template <Op op, bool tracked>
DIORAMA_C_INLINE bool executeWithNext(Cpu& cpu) {
    using enum Op;
    if (!execute<op, tracked>(cpu))
        return false;
    // A counter is tested, a sum is stored, and an argument is passed.
    if constexpr (op == AddImm || op == SubImm)
        return runOnInto<tracked, JumpLtSImm, JumpLtS32, Store32At, Call>(cpu);
    else if constexpr (op == Add32 || op == Sub32)
        return runOnInto<tracked, Store32At, Return>(cpu);
    else if constexpr (op == AddF32 || op == SubF32)
        return runOnInto<tracked, StoreF32At>(cpu);
    else if constexpr (op == MulF32 || op == MulF32Imm)
        return runOnInto<tracked, AddF32, SubF32>(cpu);
    else if constexpr (op == MulF64 || op == MulF64Imm)
        return runOnInto<tracked, AddF64, SubF64>(cpu);
    // `o->field` is two loads, and then often a test.
    else if constexpr (op == Load32Global)
        return runOnInto<tracked, Load32At>(cpu);
    else if constexpr (op == Load32At || op == Load32Table || op == Load32Element)
        return runOnInto<tracked, Load32At, JumpLtSImm, JumpLtS32, JumpEqImm>(cpu);
    else if constexpr (op == AndImm)
        return runOnInto<tracked, JumpEqImm>(cpu);
    else if constexpr (op == Const)
        return runOnInto<tracked, JumpLtF32, JumpLtF64>(cpu);
    else if constexpr (op == Literal)
        return runOnInto<tracked, Store32At, StoreF32At>(cpu);
    else if constexpr (op == CheckIndex)
        return runOnInto<tracked, MulImm, AddScaled>(cpu);
    // A statement's end leads to `i++`, or to the next `o->`.
    else if constexpr (op == Jump || op == Store32At || op == StoreF32At || op == Store32Table)
        return runOnInto<tracked, AddImm, Load32At, Load32Global>(cpu);
    else
        return true;
}

// Each handler ends in a jump of its own, which the host's branch predictor learns separately.
#define DIORAMA_C_HANDLER_ADDRESS(name, uses) &&handle##name,
#define DIORAMA_C_HANDLER(name, uses)                                                                        \
    handle##name : if (!executeWithNext<Op::name, tracked>(cpu)) goto stop;                                  \
    goto* handlers[static_cast<std::size_t>(cpu.ip->op)];

template <bool tracked>
std::int64_t run(const Wiring& wiring, std::int64_t steps) { // NOLINT(readability-function-*)
    static const void* const handlers[] = {DIORAMA_C_OPS(DIORAMA_C_HANDLER_ADDRESS)};
    auto cpu = cpuAtCursor(wiring, steps);
    goto* handlers[static_cast<std::size_t>(cpu.ip->op)];
    DIORAMA_C_OPS(DIORAMA_C_HANDLER)
stop:
    return leaveCursor(cpu);
}

#define DIORAMA_C_CASE(name, uses)                                                                           \
    case Op::name: return execute<Op::name, tracked>(cpu);

template <bool tracked>
bool executeOne(Cpu& cpu) { // NOLINT(readability-function-*)
    if (tracked && cpu.wiring.state->setupDepth != 0)
        recordSetup(cpu.wiring, *cpu.ip, cpu.window, cpu.frame);
    switch (cpu.ip->op) { DIORAMA_C_OPS(DIORAMA_C_CASE) }
    return false;
}

} // namespace

Wiring::Wiring(Machine& owner) : machine(&owner), state(&owner.state()) {
    const auto& program = owner.program();
    auto& arena = owner.arena();
    code = program.code.data();
    functions = program.functions.data();
    functionCount = program.functions.size();
    memory = arena.data() + state->memory;
    shadow = state->shadow != 0 ? &arena.at<Cell>(state->shadow) : nullptr;
    base = program.memory.base;
    readable = program.memory.end() - base;
    writable = program.memory.romStart() - base;
    stackStart = program.memory.stackStart();
    registers = &arena.at<Value>(state->registers);
    registersEnd = registers + state->registerCount;
    callers = &arena.at<Cursor>(state->callers);
    callersEnd = callers + program.memory.maxCallDepth;
}

std::int64_t interpret(const Wiring& wiring, std::int64_t steps) {
    if (!wiring.shadow)
        return run<false>(wiring, steps);
    if (wiring.state->setupDepth == 0)
        return run<true>(wiring, steps);
    // Set-up records every op, which so costs nothing at other times.
    auto cpu = cpuAtCursor(wiring, steps);
    while (executeOne<true>(cpu)) {
    }
    return leaveCursor(cpu);
}

std::int64_t interpretProbed(const Wiring& wiring, std::int64_t steps, Probe& probe) {
    auto cpu = cpuAtCursor(wiring, steps);
    do
        probe.before(cpu.cursor(), depthOf(cpu));
    while (wiring.shadow ? executeOne<true>(cpu) : executeOne<false>(cpu));
    return leaveCursor(cpu);
}

} // namespace diorama::c
