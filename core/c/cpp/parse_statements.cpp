// Where C++ statements differ from C's: declarations stand anywhere, and objects are destroyed.
#include "core/c/cpp/parser.h"

namespace diorama::c::cpp {

void CppParser::evaluate(const Expr* value) {
    add({StmtKind::Evaluate, value->span, endTemporaries(value)});
}

void CppParser::destroyObjects(std::size_t keep, Span span) {
    for (auto at = function_.liveObjects.size(); at-- > keep;)
        evaluate(destroy(function_.liveObjects[at], span));
}

bool CppParser::startsDeclaration() {
    if (at(Tok::StaticAssert) || at(Tok::Using) || at(Tok::Namespace) || at(Tok::Template))
        return true;
    if (at(Tok::Identifier) && at(Tok::Colon, 1))
        return false;
    // Two names in a row can only be a declaration, whose type is misspelt.
    return (at(Tok::Identifier) && at(Tok::Identifier, 1)) || startsTypeName();
}

void CppParser::refuseNewerStatement() {
    const auto& keyword = peek();
    if (at(Tok::Constexpr, 1))
        refuse(keyword.site, "'if constexpr'");
    int choices = 0;
    int depth = 0;
    for (std::size_t ahead = 1; !at(Tok::End, ahead) && !at(Tok::LeftBrace, ahead); ++ahead) {
        depth += static_cast<int>(at(Tok::LeftParen, ahead)) - static_cast<int>(at(Tok::RightParen, ahead));
        choices += static_cast<int>(at(Tok::Question, ahead)) - static_cast<int>(at(Tok::Colon, ahead));
        if (keyword.kind == Tok::For && choices < 0)
            refuse(keyword.site, "range-based 'for'");
        if (at(Tok::Semicolon, ahead) && keyword.kind != Tok::For && startsTypeName(2))
            refuse(keyword.site, fmt::format("a statement inside the parentheses of '{}'", keyword.text));
        if (depth <= 0 || at(Tok::Semicolon, ahead))
            return;
    }
}

void CppParser::parseStatement() {
    while (parseLabel()) {
    }
    refuseKeyword();
    const auto span = peek().site;
    if (at(Tok::Goto) && !function_.liveObjects.empty())
        refuse(span, "'goto' while an object with a destructor lives");
    const bool hasCondition = at(Tok::If) || at(Tok::While) || at(Tok::Switch);
    if (hasCondition || at(Tok::For))
        refuseNewerStatement();
    if (!hasCondition && !startsDeclaration())
        return Parser::parseStatement();
    // What it declares ends with it.
    const auto* block = inBlock([&] { hasCondition ? Parser::parseStatement() : parseDeclaration(); });
    add({.kind = StmtKind::Nested, .span = span, .block = block});
}

const Expr* CppParser::parseEffect() {
    const auto* value = parseExpression();
    if (candidatesOf(*value))
        rules_.fail(value->span, "this function is named but not called; is '()' missing?");
    return endTemporaries(value);
}

const Expr* CppParser::parseTest() {
    const auto* value = startsTypeName() ? nullptr : parseExpression();
    if (!value) {
        const auto declared = parseDeclared(parsePrefix());
        if (!declared.name.token || (!at(Tok::Assign) && !at(Tok::LeftBrace)))
            failExpecting("a name and its initial value");
        auto* symbol = addLocal(declared.type, declared.name.span);
        scope_->names[symbol->name = declared.name.text] = {.variable = symbol};
        const auto* steps = inOrder(initialiseVariable(symbol, declared, true), symbol->span);
        if (needsDestroying(*symbol->type))
            refuse(symbol->span, "declaring an object with a destructor in a condition");
        value = applyComma(steps, named(rules_.variable(symbol, symbol->span)));
    }
    return endTemporaries(toCondition(value));
}

void CppParser::returnValue(const Expr* value, Span span) {
    const auto* type = function_.symbol->type->base;
    const Expr* result = nullptr;
    if (type->is(TypeKind::Void)) {
        if (value && !value->type->is(TypeKind::Void))
            rules_.fail(span, "'{}' returns void, not '{}'", function_.symbol->name, describe(*value->type));
        if (value)
            evaluate(value);
    } else if (!value) {
        rules_.fail(span, "'{}' must return a value", function_.symbol->name);
    } else if (auto* address = function_.body->resultAddress) {
        result = rules_.variable(address, span);
        evaluate(initialised(objectAt(result), {Initialiser::Style::Copy, {value}, span}));
    } else {
        result = endTemporaries(convertTo(value, type, "'return'"));
        if (!function_.liveObjects.empty()) {
            const auto* kept = rules_.variable(addLocal(type, span), span);
            evaluate(store(kept, std::exchange(result, kept)));
        }
    }
    destroyObjects(0, span);
    add({StmtKind::Return, span, result});
}

void CppParser::parseReturn() {
    const auto span = take().site;
    returnValue(at(Tok::Semicolon) ? nullptr : parseExpression(), span);
    expectSemicolon();
}

} // namespace diorama::c::cpp
