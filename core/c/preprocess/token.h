#pragma once

#include "core/base/span.h"

namespace diorama::c {

// clang-format off
enum class Tok : std::uint8_t {
    End, Identifier, Number, Character, String,
    /// `#pragma pack`; `Token::name` holds the alignment now in force, 0 for none.
    PragmaPack,
    /// A character that C has no use for. The preprocessor reports those that reach its output.
    Stray,

    LeftParen, RightParen, LeftBracket, RightBracket, LeftBrace, RightBrace, Dot, Arrow, Ellipsis,
    Comma, Semicolon, Colon, Question, Hash, HashHash, Tilde, Bang, PlusPlus, MinusMinus,
    Plus, Minus, Star, Slash, Percent, Amp, Pipe, Caret, ShiftLeft, ShiftRight, AmpAmp, PipePipe,
    Less, Greater, LessEqual, GreaterEqual, EqualEqual, BangEqual,
    Assign, PlusAssign, MinusAssign, StarAssign, SlashAssign, PercentAssign, AmpAssign, PipeAssign,
    CaretAssign, ShiftLeftAssign, ShiftRightAssign,

    // Keywords. GNU spellings (`__inline__`, `__const`, `__typeof__`, `__asm`...) share the plain one's kind.
    Void, Bool, Char, Short, Int, Long, Float, Double, Signed, Unsigned, Complex, Struct, Union, Enum,
    Typeof, AutoType, Typedef, Extern, Static, Auto, Register, Inline, Noreturn, ThreadLocal,
    Const, Volatile, Restrict, Alignas, Attribute, Extension,
    If, Else, While, Do, For, Switch, Case, Default, Break, Continue, Return, Goto, Asm, LocalLabel,
    Sizeof, Alignof, Generic, StaticAssert,

    // C++ only. The preprocessor never gives these: `cpp::adaptTokens` does.
    Class, Typename, Decltype, Constexpr, Virtual, Explicit, Friend, Mutable,
    Namespace, Using, Template, Access, OperatorWord, This, New, Delete, True, False, Nullptr, Noexcept,
    StaticCast, ConstCast, ReinterpretCast, ColonColon, Refused,
};
// clang-format on

struct Token {
    Tok kind = Tok::End;
    /// For an identifier: a number that is the same for the same text, dense from 0 within a unit.
    std::uint32_t name = 0;
    /// As written, with line splices removed; quotes and prefixes included.
    std::string_view text;
    /// Where its characters stand, perhaps in a `#define`. No file if `##`, `#` or a built-in macro made it.
    Span spelling;
    /// Where a reader would look for it: its spelling if that stands in running code (macro arguments
    /// included), otherwise the name of the outermost macro whose expansion brought it here.
    Span site;
    /// The macro whose definition spells it, or empty.
    std::string_view macro;
};

/// How a punctuator or keyword is written, for messages.
std::string_view spellingOf(Tok kind);

} // namespace diorama::c
