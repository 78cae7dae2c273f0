// What an op's place in the table says about it.
#pragma once

#include "core/c/vm/origin_tags.h"

namespace diorama::c {

constexpr bool isBetween(Op op, Op first, Op last) {
    return first <= op && op <= last;
}

constexpr int placeAfter(Op first, Op op) {
    return static_cast<int>(op) - static_cast<int>(first);
}

constexpr bool isLoad(Op op) {
    return isBetween(op, Op::LoadS8At, Op::Load64Table);
}

constexpr bool isStore(Op op) {
    return isBetween(op, Op::Store8At, Op::Store64Table);
}

constexpr bool isJump(Op op) {
    return isBetween(op, Op::Jump, Op::JumpLeF64);
}

/// A load or a store, taken apart.
struct Transfer {
    /// The same op in mode `At`.
    Op kind;
    Mode mode;
    std::uint32_t width;
};

constexpr Transfer transferOf(Op op) {
    constexpr std::array<std::uint32_t, 6> loadWidths{1, 1, 2, 2, 4, 8};
    constexpr std::array<std::uint32_t, 5> storeWidths{1, 2, 4, 4, 8};
    const auto first = isLoad(op) ? Op::LoadS8At : Op::Store8At;
    const auto kinds = static_cast<int>(isLoad(op) ? loadWidths.size() : storeWidths.size());
    const auto kind = placeAfter(first, op) % kinds;
    return {opAfter(first, kind), static_cast<Mode>(placeAfter(first, op) / kinds),
            isLoad(op) ? loadWidths[kind] : storeWidths[kind]};
}

[[gnu::always_inline]] inline Address addressOf(const Instruction& instruction, Mode mode,
                                                std::uint32_t width, const Value* window, Address frame) {
    auto address = static_cast<Address>(instruction.imm);
    if (mode == Mode::Local)
        address += frame;
    if (mode == Mode::At || mode == Mode::Element)
        address += window[instruction.b].as<Address>();
    if (mode == Mode::Element || mode == Mode::Table)
        address += window[instruction.c].as<Address>() * width;
    return address;
}

} // namespace diorama::c
