#pragma once

#include "core/c/program.h"

namespace diorama::c {

/// How a program differs from the one that it was compiled against. Ids and indices are the old program's.
struct ProgramDiff {
    struct ChangedLiteral {
        double before = 0;
        double after = 0;
        /// The `Literal` ops that produce it; none if it seeds a global.
        std::vector<std::uint32_t> instructions;
    };

    /// Why no running world could go on under the new program. If it is set, the rest is incomplete.
    std::string obstacle;
    /// The new number of each instruction; `noInstruction` in a reshaped function.
    std::vector<std::uint32_t> instructions;
    /// The new id of each literal; 0 in a reshaped function or a removed global.
    std::vector<LiteralId> literals;
    std::map<LiteralId, ChangedLiteral> changedLiterals;
    /// Functions whose code differs by more than the values of its literals.
    std::vector<FunctionId> reshaped;
    std::vector<const Global*> newGlobals;
};

ProgramDiff diffPrograms(const Program& before, const Program& after);

} // namespace diorama::c
