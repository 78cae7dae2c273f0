#pragma once

#include "core/c/syntax/tree.h"

#include <algorithm>
#include <array>

namespace diorama::c {

struct Infix {
    Tok token;
    int precedence;
    Operator op;
    /// The token that also assigns.
    Tok assigning = Tok::End;
};

inline constexpr std::array infixes{
    Infix{Tok::PipePipe, 1, Operator::Or},
    Infix{Tok::AmpAmp, 2, Operator::And},
    Infix{Tok::Pipe, 3, Operator::Or, Tok::PipeAssign},
    Infix{Tok::Caret, 4, Operator::Xor, Tok::CaretAssign},
    Infix{Tok::Amp, 5, Operator::And, Tok::AmpAssign},
    Infix{Tok::EqualEqual, 6, Operator::Equal},
    Infix{Tok::BangEqual, 6, Operator::NotEqual},
    Infix{Tok::Less, 7, Operator::Less},
    Infix{Tok::LessEqual, 7, Operator::LessEqual},
    Infix{Tok::Greater, 7, Operator::Greater},
    Infix{Tok::GreaterEqual, 7, Operator::GreaterEqual},
    Infix{Tok::ShiftLeft, 8, Operator::ShiftLeft, Tok::ShiftLeftAssign},
    Infix{Tok::ShiftRight, 8, Operator::ShiftRight, Tok::ShiftRightAssign},
    Infix{Tok::Plus, 9, Operator::Add, Tok::PlusAssign},
    Infix{Tok::Minus, 9, Operator::Subtract, Tok::MinusAssign},
    Infix{Tok::Star, 10, Operator::Multiply, Tok::StarAssign},
    Infix{Tok::Slash, 10, Operator::Divide, Tok::SlashAssign},
    Infix{Tok::Percent, 10, Operator::Remainder, Tok::PercentAssign},
};

inline const Infix* findInfix(Tok kind, Tok Infix::* column) {
    if (kind < Tok::Plus || kind > Tok::ShiftRightAssign)
        return nullptr;
    const auto* found = std::ranges::find(infixes, kind, column);
    return found == infixes.end() ? nullptr : found;
}

inline Operator stepOf(const Token& token) {
    return token.kind == Tok::PlusPlus ? Operator::Add : Operator::Subtract;
}

} // namespace diorama::c
