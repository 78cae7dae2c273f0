#pragma once

#include "core/base/span.h"

#include <vector>

namespace diorama::srb2::lua {

struct Token {
    enum class Kind : std::uint8_t {
        End,
        Name,
        Number,
        String,
        Symbol, ///< a keyword or punctuation; `!` is spelt "~", and `!=` "~="
    };

    Kind kind = Kind::End;
    /// A string's value, with its escapes worked out.
    std::string text;
    /// Of a number, or after a `$`.
    std::int32_t number = 0;
    Span span;
    /// Whether a line break parts it from the token before.
    bool startsLine = false;
};

/// Thrown by the lexer and the parser; `parse` catches it.
struct SyntaxError {
    Span span;
    std::string message;
};

/// `start` is where `text` lies. The last token is `End`. `"a \$x\ b"` comes out as `"a " .. x .. " b"`.
std::vector<Token> tokenize(std::string_view text, Span start);

} // namespace diorama::srb2::lua
