// A script in the game's dialect of Lua, as it is written.
#pragma once

#include "core/base/span.h"

#include <vector>

namespace diorama::srb2::lua {

enum class Operator : std::uint8_t {
    Or,
    And,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Equal,
    NotEqual,
    Concatenate,
    Add,
    Subtract,
    BitAnd,
    BitOr,
    BitXor,
    Multiply,
    Divide,
    Remainder,
    ShiftLeft,
    ShiftRight,
    Power,
    Not,
    Negate,
    Length,
    BitNot,
};

std::string_view spellingOf(Operator op);
/// Higher binds tighter.
int precedenceOf(Operator op);

struct Function;

struct Expression {
    enum class Kind : std::uint8_t {
        Nil,
        True,
        False,
        Number,
        String,
        Varargs,
        Name,
        Target, ///< `$`: the value of the assignment's target `number`, from 0
        Function,
        Table,      ///< its operands are its items: values and pairs
        Pair,       ///< a key and a value; `name = ` gives a string for a key
        Brackets,   ///< they cut a call's results to one
        Index,      ///< a table and a key; `.name` gives a string for a key
        Call,       ///< the function, then the arguments
        MethodCall, ///< the object, then the arguments; `text` is the method
        Unary,
        Binary,
    };

    Kind kind = Kind::Nil;
    Span span;
    Operator op = Operator::Or;
    std::int32_t number = 0;
    /// A name, a string's value, or a number as written.
    std::string text;
    std::vector<Expression> operands;
    std::shared_ptr<const Function> function;
    /// Of the tree below it. The parser bounds this, so that walking a tree cannot exhaust the stack.
    int height = 0;
};

struct Name {
    std::string text;
    Span span;
};

struct Statement;
using Block = std::vector<Statement>;

struct Statement {
    enum class Kind : std::uint8_t {
        Local,         ///< `names` = `values`
        LocalFunction, ///< the same, but the function sees its own name
        Assign,        ///< `targets` = `values`; `function a.b()` is one too
        Call,          ///< `values[0]`
        Do,
        While,      ///< `values[0]` is the condition
        Repeat,     ///< likewise; it sees the block's locals
        If,         ///< a block for each condition in `values`, and one more for `else`
        NumericFor, ///< `values` are the first, the last and perhaps the step
        GenericFor,
        Return,
        Break, ///< leaves `loops` loops
        Continue,
    };

    Kind kind = Kind::Do;
    Span span;
    std::vector<Name> names;
    std::vector<Expression> targets;
    std::vector<Expression> values;
    std::vector<Block> blocks;
    std::int32_t loops = 1;
};

struct Function {
    /// A method's begin with `self`.
    std::vector<Name> parameters;
    bool takesVarargs = false;
    Block body;
};

} // namespace diorama::srb2::lua
