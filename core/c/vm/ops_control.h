// Jumps, calls and returns.
#pragma once

#include "core/c/vm/cpu.h"

namespace diorama::c {

DIORAMA_C_INLINE bool jump(Cpu& cpu) {
    const std::int64_t distance = cpu.ip->extra;
    const auto* target = cpu.ip + distance;
    if (distance > 0) {
        cpu.ip = target;
        return true;
    }
    if (--cpu.steps < 0) [[unlikely]]
        return false;
    // The host foresees this test, and starts on the next round of a loop before it has read `target`.
    // The empty statements keep the compiler from seeing that both ways come to the same.
    auto isAnother = reinterpret_cast<std::uintptr_t>(target) ^ reinterpret_cast<std::uintptr_t>(cpu.loop);
    asm("" : "+r"(isAnother));
    if (isAnother != 0) [[unlikely]] {
        asm volatile("");
        cpu.loop = target;
    }
    cpu.ip = cpu.loop;
    return true;
}

template <Op op>
DIORAMA_C_INLINE bool compare(const Cpu& cpu) {
    using Signed = std::conditional_t<(op >= Op::JumpEq64), std::int64_t, std::int32_t>;
    using Unsigned = std::make_unsigned_t<Signed>;
    using Floating = std::conditional_t<(op >= Op::JumpEqF64), double, float>;
    if constexpr (op == Op::JumpEq32 || op == Op::JumpEq64)
        return cpu.b<Signed>() == cpu.c<Signed>();
    else if constexpr (op == Op::JumpLtS32 || op == Op::JumpLtS64)
        return cpu.b<Signed>() < cpu.c<Signed>();
    else if constexpr (op == Op::JumpLtU32 || op == Op::JumpLtU64)
        return cpu.b<Unsigned>() < cpu.c<Unsigned>();
    else if constexpr (op == Op::JumpEqImm)
        return cpu.b<Signed>() == cpu.immediate<Signed>();
    else if constexpr (op == Op::JumpLtSImm)
        return cpu.b<Signed>() < cpu.immediate<Signed>();
    else if constexpr (op == Op::JumpLtUImm)
        return cpu.b<Unsigned>() < cpu.immediate<Unsigned>();
    else if constexpr (op == Op::JumpEqF32 || op == Op::JumpEqF64)
        return cpu.b<Floating>() == cpu.c<Floating>();
    else if constexpr (op == Op::JumpLtF32 || op == Op::JumpLtF64)
        return cpu.b<Floating>() < cpu.c<Floating>();
    else
        return cpu.b<Floating>() <= cpu.c<Floating>();
}

template <Op op, bool tracked>
    requires(isBetween(op, Op::Jump, Op::Switch))
DIORAMA_C_INLINE bool execute(Cpu& cpu) {
    if constexpr (op == Op::Switch) {
        const auto number = cpu.b<std::uint32_t>() - cpu.immediate<std::uint32_t>();
        const auto last = static_cast<std::uint32_t>(cpu.ip->extra);
        cpu.ip += 1 + (number < last ? number : last);
    } else if constexpr (op != Op::Jump) {
        if (static_cast<std::uint16_t>(compare<op>(cpu)) != cpu.ip->a)
            return cpu.next();
    }
    return jump(cpu);
}

DIORAMA_C_INLINE bool enter(Cpu& cpu, const Function& callee) {
    const auto& wiring = cpu.wiring;
    auto* window = cpu.window + cpu.ip->a;
    if (cpu.callers == wiring.callersEnd || window + callee.registers > wiring.registersEnd ||
        callee.frameBytes > cpu.stack - wiring.stackStart) [[unlikely]]
        return false;
    *cpu.callers++ = cpu.cursor();
    cpu.window = window;
    cpu.stack -= callee.frameBytes;
    cpu.frame = cpu.stack;
    cpu.ip = wiring.code + callee.entry;
    return true;
}

template <Op op, bool tracked>
    requires(isBetween(op, Op::Call, Op::CallPointer))
DIORAMA_C_INLINE bool execute(Cpu& cpu) {
    if (--cpu.steps < 0) [[unlikely]]
        return false;
    if constexpr (op == Op::Call) {
        return enter(cpu, cpu.wiring.functions[cpu.immediate<FunctionId>()]);
    } else if constexpr (op == Op::CallPointer) {
        // Rotating turns an address that is not a multiple of 4 into an id that is far too large.
        const auto id = std::rotr(cpu.b<Address>() - Program::firstFunctionAddress, 2);
        if (id >= cpu.wiring.functionCount || cpu.wiring.functions[id].length == 0) [[unlikely]]
            return false;
        return enter(cpu, cpu.wiring.functions[id]);
    } else {
        return false;
    }
}

template <Op op, bool tracked>
    requires(op == Op::Return)
DIORAMA_C_INLINE bool execute(Cpu& cpu) {
    if (cpu.callers == cpu.wiring.floor) [[unlikely]]
        return false;
    cpu.window[0] = cpu.window[cpu.ip->b];
    const auto& caller = *--cpu.callers;
    cpu.ip = cpu.wiring.code + caller.instruction;
    cpu.window = cpu.wiring.registers + caller.window;
    cpu.frame = caller.frame;
    cpu.stack = caller.stack;
    return cpu.next();
}

template <Op op, bool tracked>
    requires(op == Op::Trap)
DIORAMA_C_INLINE bool execute(Cpu&) {
    return false;
}

} // namespace diorama::c
