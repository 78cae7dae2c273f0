// What a program remembers of its sources, for the debugger and for completion.
#pragma once

#include "core/c/checkout/gaps.h"
#include "core/c/debug/source_set.h"
#include "core/c/program.h"

namespace diorama::c {

struct DebugInfo {
    struct Statement {
        std::uint32_t instruction = 0;
        Span span;
        /// The offset of the statement before it in the text. A breakpoint between the two belongs to this.
        /// The first of a function has the function's.
        std::uint32_t follows = 0;
        bool isFirst = false;
    };
    /// A named parameter or local variable.
    struct Local {
        std::string name;
        const Type* type = nullptr;
        /// No file for a parameter.
        Span span;
        /// The instructions of its block.
        std::uint32_t begin = 0;
        std::uint32_t end = 0;
        /// The register that has its value, or its address if it `isIndirect`. Otherwise it is in the frame.
        std::optional<std::uint16_t> held;
        bool isIndirect = false;
        std::int32_t frameOffset = 0;
    };
    /// A variable that the engine lays out, which is not one of `Program::globals`.
    struct Fixed {
        const Type* type = nullptr;
        Address address = 0;
    };

    /// In the order of their instructions.
    std::vector<Statement> statements;
    /// By instruction.
    std::vector<bool> startsStatement;
    /// An inner block's come after those of the block around it.
    std::vector<Local> locals;
    std::map<std::string, Fixed, std::less<>> fixed;
    std::shared_ptr<const SourceSet> sources;
    std::vector<Gap> gaps;

    /// The one that an instruction is part of. Null if there is none.
    const Statement* statementAt(std::uint32_t instruction) const;
};

} // namespace diorama::c
