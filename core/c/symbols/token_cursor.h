#pragma once

#include "core/c/preprocess/token.h"

#include <algorithm>
#include <span>
#include <string>

namespace diorama::c {

/// Moves over preprocessed tokens, in which C++'s keywords are still identifiers. It never passes the end.
class TokenCursor {
public:
    explicit TokenCursor(std::span<const Token> tokens) : tokens_(tokens) {}

    std::size_t position() const { return at_; }
    const Token& peek(std::size_t ahead = 0) const {
        return tokens_[std::min(at_ + ahead, tokens_.size() - 1)];
    }
    bool at(Tok kind, std::size_t ahead = 0) const { return peek(ahead).kind == kind; }
    bool atWord(std::string_view word) const { return peek().text == word; }
    bool atScopeMark(std::size_t ahead = 0) const {
        return at(Tok::Colon, ahead) && at(Tok::Colon, ahead + 1);
    }
    const Token& take() { return tokens_[at(Tok::End) ? at_ : at_++]; }
    bool accept(Tok kind) { return at(kind) && (take(), true); }
    bool acceptWord(std::string_view word) { return atWord(word) && (take(), true); }
    std::span<const Token> since(std::size_t start) const { return tokens_.subspan(start, at_ - start); }

    /// One token, or a bracket of any kind with all that it holds.
    void skipOne();
    /// Up to one of these, or to a bracket that closes what was not opened here.
    void skipTo(std::initializer_list<Tok> ends);
    /// `<...>`, if that is next.
    void skipAngles();
    void skipAttributes();

private:
    std::span<const Token> tokens_;
    std::size_t at_ = 0;
};

/// Spaced as they were written, where they were written together.
std::string spellTokens(std::span<const Token> tokens);

} // namespace diorama::c
