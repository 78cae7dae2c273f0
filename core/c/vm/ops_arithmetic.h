// Integer and floating-point arithmetic.
#pragma once

#include "core/c/vm/cpu.h"

namespace diorama::c {

/// `kind` is the 32-bit op of the same name.
template <Op kind, class Unsigned>
DIORAMA_C_INLINE bool divide(Cpu& cpu, Unsigned left, Unsigned right) {
    using Signed = std::make_signed_t<Unsigned>;
    if (right == 0) [[unlikely]]
        return false;
    if constexpr (kind == Op::DivU32 || kind == Op::RemU32) {
        return cpu.give(kind == Op::DivU32 ? left / right : left % right);
    } else {
        const auto dividend = static_cast<Signed>(left);
        const auto divisor = static_cast<Signed>(right);
        // The host would fault on the lowest integer over -1.
        if (divisor == -1) [[unlikely]]
            return cpu.give(kind == Op::DivS32 ? Unsigned{0} - left : Unsigned{0});
        return cpu.give(kind == Op::DivS32 ? dividend / divisor : dividend % divisor);
    }
}

template <Op kind, class Unsigned>
DIORAMA_C_INLINE bool computeInteger(Cpu& cpu, Unsigned left, Unsigned right) {
    constexpr Unsigned countMask = sizeof(Unsigned) * 8 - 1;
    if constexpr (kind == Op::Add32)
        return cpu.give(left + right);
    else if constexpr (kind == Op::Sub32)
        return cpu.give(left - right);
    else if constexpr (kind == Op::Mul32)
        return cpu.give(left * right);
    else if constexpr (kind == Op::And32)
        return cpu.give(left & right);
    else if constexpr (kind == Op::Or32)
        return cpu.give(left | right);
    else if constexpr (kind == Op::Xor32)
        return cpu.give(left ^ right);
    else if constexpr (kind == Op::Shl32)
        return cpu.give(left << (right & countMask));
    else if constexpr (kind == Op::ShrS32)
        return cpu.give(static_cast<std::make_signed_t<Unsigned>>(left) >> (right & countMask));
    else if constexpr (kind == Op::ShrU32)
        return cpu.give(left >> (right & countMask));
    else
        return divide<kind>(cpu, left, right);
}

template <Op op, bool tracked>
    requires(isBetween(op, Op::Add32, Op::ShrU64))
DIORAMA_C_INLINE bool execute(Cpu& cpu) {
    constexpr auto kind = opAfter(Op::Add32, placeAfter(Op::Add32, op) % placeAfter(Op::Add32, Op::AddImm));
    using T = std::conditional_t<(op >= Op::Add64), std::uint64_t, std::uint32_t>;
    if constexpr (isBetween(op, Op::AddImm, Op::ShrUImm))
        return computeInteger<kind>(cpu, cpu.b<T>(), cpu.immediate<T>());
    else
        return computeInteger<kind>(cpu, cpu.b<T>(), cpu.c<T>());
}

template <Op kind, class T>
DIORAMA_C_INLINE bool computeFloating(Cpu& cpu, T left, T right) {
    if constexpr (kind == Op::AddF32)
        return cpu.give(left + right);
    else if constexpr (kind == Op::SubF32)
        return cpu.give(left - right);
    else if constexpr (kind == Op::MulF32)
        return cpu.give(left * right);
    else
        return cpu.give(left / right);
}

template <Op op, bool tracked>
    requires(isBetween(op, Op::AddF32, Op::DivF64Imm))
DIORAMA_C_INLINE bool execute(Cpu& cpu) {
    constexpr auto kind =
        opAfter(Op::AddF32, placeAfter(Op::AddF32, op) % placeAfter(Op::AddF32, Op::AddF32Imm));
    using T = std::conditional_t<(op >= Op::AddF64), double, float>;
    if constexpr (isBetween(op, Op::AddF32Imm, Op::DivF32Imm) || op >= Op::AddF64Imm)
        return computeFloating<kind>(cpu, cpu.b<T>(), cpu.immediate<T>());
    else
        return computeFloating<kind>(cpu, cpu.b<T>(), cpu.c<T>());
}

template <Op op, bool tracked>
    requires(isBetween(op, Op::Neg32, Op::CheckIndex))
DIORAMA_C_INLINE bool execute(Cpu& cpu) {
    if constexpr (op == Op::Neg32)
        return cpu.give(0 - cpu.b<std::uint32_t>());
    else if constexpr (op == Op::Neg64)
        return cpu.give(0 - cpu.b<std::uint64_t>());
    else if constexpr (op == Op::NegF32)
        return cpu.give(-cpu.b<float>());
    else if constexpr (op == Op::NegF64)
        return cpu.give(-cpu.b<double>());
    else if constexpr (op == Op::AddScaled)
        return cpu.give(cpu.b<std::uint32_t>() + cpu.c<std::uint32_t>() * cpu.immediate<std::uint32_t>());
    else if (cpu.b<std::uint32_t>() >= cpu.immediate<std::uint32_t>()) [[unlikely]]
        return false;
    else
        return cpu.next();
}

} // namespace diorama::c
