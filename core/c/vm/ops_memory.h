// Moves, loads, stores and the guest stack.
#pragma once

#include "core/c/vm/cpu.h"

#include <algorithm>

namespace diorama::c {

template <Op op, bool tracked>
    requires(isBetween(op, Op::Move, Op::FrameAddress))
DIORAMA_C_INLINE bool execute(Cpu& cpu) {
    if constexpr (op == Op::Move)
        return cpu.give(cpu.window[cpu.ip->b]);
    else if constexpr (op == Op::Const)
        return cpu.give(cpu.immediate<std::uint64_t>());
    else if constexpr (op == Op::FrameAddress)
        return cpu.give(cpu.frame + cpu.immediate<Address>());
    else if constexpr (tracked)
        return cpu.give(withOrigin(cpu.immediate<std::uint32_t>(), cpu.ip->extra, Form::AsWritten));
    else
        return cpu.give(cpu.immediate<std::uint32_t>());
}

/// Finds the operand of a load or a store in guest memory, if it is there.
template <Op op>
DIORAMA_C_INLINE bool locate(const Cpu& cpu, std::uint64_t& offset) {
    constexpr auto transfer = transferOf(op);
    constexpr bool reads = isLoad(op);
    if constexpr (transfer.mode == Mode::Table)
        if (cpu.c<std::uint32_t>() >= static_cast<std::uint32_t>(cpu.ip->extra)) [[unlikely]]
            return false;
    offset = addressOf(*cpu.ip, transfer.mode, transfer.width, cpu.window, cpu.frame) - cpu.wiring.base;
    return offset + transfer.width <= (reads ? cpu.wiring.readable : cpu.wiring.writable);
}

template <class T, Form form, bool tracked>
DIORAMA_C_INLINE bool load(Cpu& cpu, std::uint64_t offset) {
    T number;
    std::memcpy(&number, cpu.wiring.memory + offset, sizeof(T));
    if constexpr (tracked && sizeof(T) < 8) {
        if (const auto* cells = cpu.wiring.shadow + offset; cell::isWholeLiteral(cells, sizeof(T))) {
            const bool isFloat = cell::storageOf(*cells) == Storage::Float32;
            const auto bits = static_cast<std::uint32_t>(number);
            return cpu.give(withOrigin(bits, cell::idOf(*cells), isFloat ? Form::Float32 : form));
        }
    }
    return cpu.give(number);
}

template <Op op, bool tracked>
    requires(isLoad(op))
DIORAMA_C_INLINE bool execute(Cpu& cpu) {
    constexpr auto kind = transferOf(op).kind;
    std::uint64_t offset = 0;
    if (!locate<op>(cpu, offset)) [[unlikely]]
        return false;
    if constexpr (kind == Op::LoadS8At)
        return load<std::int8_t, Form::S8, tracked>(cpu, offset);
    else if constexpr (kind == Op::LoadU8At)
        return load<std::uint8_t, Form::U8, tracked>(cpu, offset);
    else if constexpr (kind == Op::LoadS16At)
        return load<std::int16_t, Form::S16, tracked>(cpu, offset);
    else if constexpr (kind == Op::LoadU16At)
        return load<std::uint16_t, Form::U16, tracked>(cpu, offset);
    else if constexpr (kind == Op::Load32At)
        return load<std::uint32_t, Form::Int32, tracked>(cpu, offset);
    else
        return load<std::uint64_t, Form::AsWritten, tracked>(cpu, offset);
}

template <Op op, bool tracked>
    requires(isStore(op))
DIORAMA_C_INLINE bool execute(Cpu& cpu) {
    constexpr auto transfer = transferOf(op);
    std::uint64_t offset = 0;
    if (!locate<op>(cpu, offset)) [[unlikely]]
        return false;
    const auto value = cpu.window[cpu.ip->a];
    std::memcpy(cpu.wiring.memory + offset, &value.bits, transfer.width);
    if constexpr (tracked && transfer.width == 8) {
        std::fill_n(cpu.wiring.shadow + offset, 8, cell::computed(cpu.instruction()));
    } else if constexpr (tracked) {
        constexpr auto storage = static_cast<Storage>(placeAfter(Op::Store8At, transfer.kind));
        cell::recordStore(cpu.wiring.shadow + offset, storage, literalOf(value), cpu.instruction());
    }
    return cpu.next();
}

template <Op op, bool tracked>
    requires(op == Op::Copy || op == Op::Zero)
DIORAMA_C_INLINE bool execute(Cpu& cpu) {
    const auto& wiring = cpu.wiring;
    const std::uint64_t size = cpu.immediate<std::uint32_t>();
    const std::uint64_t to = cpu.read<Address>(cpu.ip->a) - wiring.base;
    if (to + size > wiring.writable) [[unlikely]]
        return false;
    if constexpr (op == Op::Copy) {
        const std::uint64_t from = cpu.b<Address>() - wiring.base;
        if (from + size > wiring.readable) [[unlikely]]
            return false;
        std::memmove(wiring.memory + to, wiring.memory + from, size);
        if constexpr (tracked)
            std::memmove(wiring.shadow + to, wiring.shadow + from, size * sizeof(Cell));
    } else {
        std::memset(wiring.memory + to, 0, size);
        if constexpr (tracked)
            std::fill_n(wiring.shadow + to, size, cell::computed(cpu.instruction()));
    }
    cpu.steps = wiring.charge(cpu.steps, size);
    return cpu.next();
}

template <Op op, bool tracked>
    requires(isBetween(op, Op::Allocate, Op::RestoreStack))
DIORAMA_C_INLINE bool execute(Cpu& cpu) {
    if constexpr (op == Op::RestoreStack) {
        cpu.stack = cpu.b<Address>();
        return cpu.next();
    } else if constexpr (op == Op::Allocate) {
        const auto size = (cpu.b<std::uint32_t>() + std::uint64_t{7}) / 8 * 8;
        if (size > cpu.stack - cpu.wiring.stackStart) [[unlikely]]
            return false;
        cpu.stack -= static_cast<Address>(size);
    }
    return cpu.give(cpu.stack);
}

} // namespace diorama::c
