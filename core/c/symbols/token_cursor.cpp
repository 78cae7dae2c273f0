#include "core/c/symbols/token_cursor.h"

namespace diorama::c {
namespace {

bool opens(Tok kind) {
    return kind == Tok::LeftParen || kind == Tok::LeftBracket || kind == Tok::LeftBrace;
}

bool closes(Tok kind) {
    return kind == Tok::RightParen || kind == Tok::RightBracket || kind == Tok::RightBrace;
}

bool standApart(const Token& left, const Token& right) {
    const bool touch = left.text.data() + left.text.size() == right.text.data();
    return !touch && left.kind != Tok::LeftParen && left.kind != Tok::LeftBracket && !closes(right.kind) &&
           right.kind != Tok::Comma && right.kind != Tok::LeftBracket &&
           !(right.kind == Tok::LeftParen && left.kind == Tok::Identifier && left.macro != right.macro);
}

} // namespace

void TokenCursor::skipOne() {
    int depth = 0;
    do {
        const auto kind = take().kind;
        depth += static_cast<int>(opens(kind)) - static_cast<int>(closes(kind));
    } while (depth > 0 && !at(Tok::End));
}

void TokenCursor::skipTo(std::initializer_list<Tok> ends) {
    while (!at(Tok::End) && !closes(peek().kind) && std::ranges::count(ends, peek().kind) == 0)
        skipOne();
}

void TokenCursor::skipAngles() {
    for (int depth = 0; (depth > 0 || at(Tok::Less)) && !at(Tok::End) && !at(Tok::Semicolon); skipOne())
        depth += at(Tok::Less) ? 1 : at(Tok::Greater) ? -1 : at(Tok::ShiftRight) ? -2 : 0;
}

void TokenCursor::skipAttributes() {
    while (accept(Tok::Attribute) || accept(Tok::Alignas) ||
           (at(Tok::LeftBracket) && at(Tok::LeftBracket, 1)))
        skipOne();
}

std::string spellTokens(std::span<const Token> tokens) {
    std::string text;
    for (std::size_t at = 0; at < tokens.size(); ++at)
        text.append(at > 0 && standApart(tokens[at - 1], tokens[at]) ? " " : "").append(tokens[at].text);
    return text;
}

} // namespace diorama::c
