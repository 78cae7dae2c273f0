#include "core/c/syntax/parser.h"

#include "core/c/allowance.h"

namespace diorama::c {
namespace {

constexpr std::size_t maxErrors = 50;
constexpr std::size_t maxMessages = 100'000;
/// Entering a rule costs about as much as reading so many tokens.
constexpr std::size_t stepsForRule = 4;

bool opens(Tok kind) {
    return kind == Tok::LeftParen || kind == Tok::LeftBracket || kind == Tok::LeftBrace;
}

bool closes(Tok kind) {
    return kind == Tok::RightParen || kind == Tok::RightBracket || kind == Tok::RightBrace;
}

} // namespace

Parser::Scope::Scope(Parser& parser) : parser_(parser) {
    Allowance::spendBytes(sizeof(Block));
    parser_.enterScope();
}

Parser::Scope::~Scope() {
    parser_.leaveScope();
}

void Parser::enterScope() {
    names_.enter();
    tags_.enter();
}

void Parser::leaveScope() {
    names_.leave();
    tags_.leave();
}

Parser::Parser(Unit& unit, Types& types, bool strictCallbacks, Diagnostics& diagnostics)
    : unit_(unit), types_(types), diagnostics_(diagnostics),
      rules_(unit, types, strictCallbacks, diagnostics), errorLimit_(diagnostics.errorCount() + maxErrors),
      names_(unit.tokens.nameCount), tags_(unit.tokens.nameCount), linked_(unit.tokens.nameCount),
      excused_(unit.tokens.nameCount) {
    auto& tokens = unit.tokens.tokens;
    std::size_t kept = 0;
    for (const auto& token : tokens) {
        if (token.kind == Tok::PragmaPack)
            packing_[kept] = token.name;
        else if (token.kind != Tok::Stray && token.kind != Tok::Extension)
            tokens[kept++] = token;
    }
    tokens.resize(kept);
}

void Parser::parseUnit() {
    while (!at(Tok::End)) {
        const auto start = position_;
        try {
            if (at(Tok::Asm))
                parseAsm();
            else if (!accept(Tok::Semicolon))
                parseDeclaration();
        } catch (const Abandoned&) {
            recover(start);
        }
    }
    for (auto* symbol : unit_.globals) {
        if (!symbol->isDefined || symbol->isFunction() || symbol->type->isComplete())
            continue;
        if (symbol->type->is(TypeKind::Array))
            symbol->type = types_.arrayOf(symbol->type->base, 1);
        else
            diagnostics_.error(symbol->span, "'{}' has the incomplete type '{}'", symbol->name,
                               describe(*symbol->type));
    }
}

const Token& Parser::peek(std::size_t ahead) const {
    const auto& tokens = unit_.tokens.tokens;
    return tokens[std::min(position_ + ahead, tokens.size() - 1)];
}

const Token& Parser::take() {
    const auto& token = peek();
    Allowance::reach(token.site);
    if (diagnostics_.all().size() > maxMessages)
        throw Allowance::Exhausted{token.site, "too many messages; stopping here"};
    if (token.kind != Tok::End)
        ++position_;
    return token;
}

bool Parser::accept(Tok kind) {
    if (!at(kind))
        return false;
    take();
    return true;
}

const Token& Parser::expect(Tok kind) {
    if (!at(kind))
        failExpecting(kind == Tok::Identifier ? "a name" : fmt::format("'{}'", spellingOf(kind)));
    return take();
}

void Parser::expectSemicolon() {
    if (accept(Tok::Semicolon))
        return;
    // The slip is at the end of the earlier line, and what follows is most likely a whole statement.
    const auto& previous = unit_.tokens.tokens[position_ - 1];
    diagnostics_.error({previous.site.file, previous.site.end(), 0}, "expected ';' after '{}'",
                       previous.text);
    if (!at(Tok::Identifier) && !at(Tok::RightBrace) && peek().kind < Tok::Void)
        throw Abandoned{};
}

void Parser::failExpecting(std::string_view what) {
    if (!at(Tok::End))
        rules_.fail(peek().site, "expected {} before '{}'", what, peek().text);
    const auto& last = unit_.tokens.tokens[position_ == 0 ? 0 : position_ - 1];
    // Each construct that is still open would otherwise complain of the same end.
    if (std::exchange(errorLimit_, 0) == 0)
        throw Abandoned{};
    rules_.fail(last.site, "expected {} at the end of the file", what);
}

Parser::Restore<std::uint32_t> Parser::nest() {
    Allowance::spendSteps(stepsForRule);
    if (nesting_ >= maxNesting) {
        errorLimit_ = 0;
        rules_.fail(peek().site, "this code nests more than {} deep; split it", maxNesting);
    }
    return {nesting_, nesting_ + 1};
}

void Parser::skipParentheses() {
    expect(Tok::LeftParen);
    for (int depth = 1; depth > 0; take()) {
        if (at(Tok::End))
            failExpecting("')'");
        depth += static_cast<int>(at(Tok::LeftParen)) - static_cast<int>(at(Tok::RightParen));
    }
}

/// Goes on after the statement or declaration that began at `start`.
void Parser::recover(std::size_t start) {
    Allowance::spendBytes(2 * sizeof(Diagnostic));
    pendingSizes_.clear();
    if (diagnostics_.errorCount() >= errorLimit_) {
        if (std::exchange(errorLimit_, 0) != 0)
            diagnostics_.error(peek().site, "too many errors; the rest of this file is not checked");
        position_ = unit_.tokens.tokens.size() - 1;
        return;
    }
    const auto failure = std::exchange(position_, start);
    int braces = 0;
    int brackets = 0;
    for (bool isBody = false; !at(Tok::End);) {
        if (at(Tok::RightBrace) && braces == 0 && position_ > start)
            return;
        if (at(Tok::LeftBrace) && braces == 0)
            isBody = position_ == start || unit_.tokens.tokens[position_ - 1].kind == Tok::RightParen ||
                     unit_.tokens.tokens[position_ - 1].kind == Tok::Const ||
                     unit_.tokens.tokens[position_ - 1].kind == Tok::Else;
        const auto& token = take();
        if (token.kind == Tok::Identifier && !names_.find(token.name).exists())
            excused_[token.name] = true;
        const bool isBrace = token.kind == Tok::LeftBrace || token.kind == Tok::RightBrace;
        (isBrace ? braces : brackets) +=
            static_cast<int>(opens(token.kind)) - static_cast<int>(closes(token.kind));
        const bool inForHeader = brackets > 0 && unit_.tokens.tokens[start].kind == Tok::For;
        const bool ends = (token.kind == Tok::Semicolon && !inForHeader) ||
                          (token.kind == Tok::RightBrace && (isBody || braces < 0));
        if (ends && braces <= 0 && position_ >= failure && !at(Tok::Else))
            return;
    }
}

} // namespace diorama::c
