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

// A jump through the table costs the host as much as two or three ops' work. So each handler first tests for
// the ops that compiled C most often has after it, and goes straight to those.
// clang-format off
#define DIORAMA_C_COMMON_OPS(X, after) \
    X(after, Load32At) X(after, Store32At) X(after, JumpLtSImm) X(after, JumpLtS32) X(after, JumpEqImm) \
    X(after, AddImm) X(after, SubImm) X(after, Add32) X(after, Jump) X(after, Call) X(after, Return) \
    X(after, Load32Global) X(after, Load32Table) X(after, Store32Table) X(after, StoreF32At) \
    X(after, AddF32) X(after, SubF32) X(after, MulF32) X(after, MulF32Imm) X(after, JumpLtF32) \
    X(after, AddF64) X(after, SubF64) X(after, MulF64) X(after, MulF64Imm) X(after, JumpLtF64) \
    X(after, MulImm) X(after, AddScaled)
// clang-format on

constexpr bool oftenFollows(Op op, Op next) {
    using enum Op;
    const auto isOneOf = [&](std::initializer_list<Op> likely) {
        return std::ranges::count(likely, next) != 0;
    };
    if (isBetween(op, AddF32, DivF32Imm))
        return isOneOf({StoreF32At, AddF32, SubF32, MulF32, MulF32Imm});
    if (isBetween(op, AddF64, DivF64Imm))
        return isOneOf({AddF64, SubF64, MulF64, MulF64Imm});
    // A sum is stored, tested or passed on.
    if (op == AddImm || op == SubImm)
        return isOneOf({Store32At, JumpLtSImm, JumpLtS32, AddImm, Call, Load32Table, Store32Table});
    if (op == AndImm)
        return isOneOf({JumpEqImm, Store32At});
    if (isBetween(op, Add32, ShrUImm))
        return isOneOf({Store32At, Load32At, Jump, Return});
    if (isLoad(op))
        return isOneOf({Load32At, JumpLtSImm, JumpLtS32, JumpEqImm, AddImm, Add32});
    switch (op) {
    case Const: return isOneOf({JumpLtF32, JumpLtF64});
    case Literal: return isOneOf({Store32At, StoreF32At, Call});
    case CheckIndex: return isOneOf({MulImm, AddScaled});
    case Call: return isOneOf({Load32Global, Load32At, JumpLtSImm});
    case Return: return isOneOf({Load32Global, Add32, SubImm});
    // What a statement starts with.
    default:
        return (isStore(op) || isJump(op)) && isOneOf({Load32At, AddImm, SubImm, Load32Global, Load32Table});
    }
}

#define DIORAMA_C_SHORTCUT(after, next)                                                                      \
    if constexpr (oftenFollows(Op::after, Op::next))                                                         \
        if (cpu.ip->op == Op::next)                                                                          \
            goto handle##next;
// Each handler ends in a jump of its own, which the host's branch predictor learns separately.
#define DIORAMA_C_HANDLER_ADDRESS(name, uses) &&handle##name,
#define DIORAMA_C_HANDLER(name, uses)                                                                        \
    handle##name : if (!execute<Op::name, tracked>(cpu)) goto stop;                                          \
    DIORAMA_C_COMMON_OPS(DIORAMA_C_SHORTCUT, name)                                                           \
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
