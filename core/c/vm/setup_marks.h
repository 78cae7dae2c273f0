#pragma once

#include "core/c/program.h"
#include "core/c/vm/state.h"

namespace diorama::c {

/// What happened during set-up: a byte for each instruction that ran, then one for each literal consumed.
struct SetupMarks {
    std::span<std::uint8_t> ran;
    /// By `LiteralId`.
    std::span<std::uint8_t> consumed;

    SetupMarks(const Program& program, std::uint8_t* bytes)
        : ran(bytes, program.code.size()), consumed(bytes + ran.size(), program.literals.size() + 1) {}
    SetupMarks(const Program& program, Arena& arena, const MachineState& state)
        : SetupMarks(program, &arena.at<std::uint8_t>(state.setupMarks)) {}

    static std::size_t bytesFor(const Program& program) {
        return program.code.size() + program.literals.size() + 1;
    }

    /// Makes room, with some to spare for reloads. The marks are lost if they have to move.
    static void reserve(const Program& program, Arena& arena, MachineState& state) {
        if (bytesFor(program) <= state.setupMarksCapacity)
            return;
        const auto capacity = bytesFor(program) * 2;
        state.setupMarks = arena.allocate(capacity);
        state.setupMarksCapacity = static_cast<std::uint32_t>(capacity);
    }
};

} // namespace diorama::c
