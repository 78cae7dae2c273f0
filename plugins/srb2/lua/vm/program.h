// Compiled scripts. The machine has registers: a function's locals, then its temporaries.
#pragma once

#include "core/base/span.h"

#include <cstdint>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

namespace diorama::srb2::lua {

/// `a`, `b` and `c` stand for those registers, and `name` for the string `k`. A jump goes `k` on from the
/// next instruction. A count is stored as one more, and 0 means all that the last call or `...` gave.
enum class Op : std::uint8_t {
    Move,       ///< a = b
    Number,     ///< a = k
    String,     ///< a = name
    Boolean,    ///< a = (k != 0)
    Nil,        ///< k registers from a
    NewCell,    ///< a = a cell that holds a
    GetCell,    ///< a = what cell b holds
    SetCell,    ///< cell b holds a
    GetCapture, ///< a = what the closure's cell k holds
    SetCapture,
    GetGlobal, ///< a = name
    SetGlobal,
    GetField, ///< a = b.name
    SetField,
    GetIndex, ///< a = b[c]
    SetIndex,
    NewTable,  ///< a = a table for so many items (b) and keys (c), from constructor k
    SetItems,  ///< the values after a, of count b, are its items from k on
    Stored,    ///< tells the host that assignment k has done b[c] = a
    EndOfFile, ///< tells the host that no `return` has ended it early
    Closure,   ///< a = routine k
    Add,       ///< a = b + c
    Subtract,
    Multiply,
    AddNumber, ///< a = b + k
    SubtractNumber,
    MultiplyNumber,
    DivideNumber, ///< k is above 0
    Arithmetic,   ///< a = b and c under operator k; a unary one has both the same
    Length,       ///< a = #b
    Join,         ///< a = b .. and so on .. c
    Jump,
    JumpIf,         ///< if the truth of a is c
    JumpIfEqual,    ///< if the truth of a == b is c
    JumpIfLess,     ///< likewise
    JumpIfNotAbove, ///< likewise
    Loop,           ///< a jump back
    BeginCount,     ///< a is the counter, then the limit and the step; jumps
    Count,          ///< steps it and, unless it is done, copies it to the fourth and jumps back
    Iterate,        ///< unless the fourth from a is nil, copies it to the third and jumps back
    Call,           ///< a, with the arguments after it of count b; results of count c go from a on
    TailCall,       ///< a `Return` follows, for when a is not a closure
    Return,         ///< from a, of count b
    Varargs,        ///< from a, of count c
};

struct Instruction {
    Op op = Op::Move;
    std::uint8_t a = 0, b = 0, c = 0;
    std::int32_t k = 0;
};

/// A function's code.
struct Routine {
    struct Capture {
        std::string name;
        /// Whether `index` is a register of the function around it, or one of that function's captures.
        bool isLocal = false;
        std::uint8_t index = 0;
    };
    struct Local {
        std::string name;
        std::uint8_t place = 0;
        /// The instructions in which it exists.
        std::uint32_t first = 0, end = 0;
    };
    struct Origin {
        /// What is to blame if the instruction fails.
        Span span;
        bool startsStatement = false;
    };

    std::vector<Instruction> code;
    int parameters = 0, registers = 0;
    bool takesVarargs = false;
    std::vector<Capture> captures;

    /// By instruction.
    std::vector<Origin> origins;
    std::vector<Local> locals;
    std::string name;
    Span span;
    /// Its place in `Program::chunks`.
    std::uint32_t chunk = 0;
};

struct Chunk {
    FileId file;
    Bytes bytes;
    std::vector<std::uint32_t> lineStarts;
};

/// It grows while scripts load, and a routine keeps its address.
struct Program {
    std::vector<std::unique_ptr<const Routine>> routines;
    std::vector<Chunk> chunks;
    std::vector<std::string> strings;
    std::unordered_map<std::string, std::int32_t> stringNumbers;

    /// The span is in the routine's file.
    std::string_view textOf(const Routine& routine, Span span) const {
        return std::string_view(*chunks[routine.chunk].bytes).substr(span.offset, span.length);
    }
};

} // namespace diorama::srb2::lua
