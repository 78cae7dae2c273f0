#include "core/c/allowance.h"
#include "core/c/preprocess/literals.h"
#include "core/c/syntax/parser.h"

namespace diorama::c {
namespace {

const Type* integerType(const Types& types, const NumberLiteral& number) {
    for (auto rank = static_cast<int>(Rank::Int) + number.longs; rank <= static_cast<int>(Rank::LongLong);
         ++rank) {
        const auto* type = types.arithmetic(static_cast<Rank>(rank));
        const auto bits = static_cast<std::uint32_t>(std::bit_width(number.integer));
        if (!number.hasUnsignedSuffix && bits < type->size() * 8)
            return type;
        if ((number.hasUnsignedSuffix || !number.isDecimal) && bits <= type->size() * 8)
            return types.arithmetic(type->rank, false);
    }
    return types.arithmetic(Rank::LongLong, false);
}

const Type* codeUnitType(const Types& types, const Token& token) {
    const auto bytes = codeUnitBytes(token);
    if (bytes == 1)
        return types.plainChar();
    return bytes == 2 ? types.arithmetic(Rank::Short, false) : types.word(token.text.starts_with('L'));
}

/// Null if it has no expression.
const Expr* deepestIn(const Block& block) {
    const Expr* deepest = nullptr;
    const auto consider = [&](const Expr* value) {
        if (value && (!deepest || value->depth > deepest->depth))
            deepest = value;
    };
    for (const auto& statement : block.statements) {
        consider(statement.block ? deepestIn(*statement.block) : statement.value);
        if (statement.kind == StmtKind::Declare && statement.symbol->initial)
            for (const auto& part : *statement.symbol->initial)
                consider(part.value);
    }
    return deepest;
}

} // namespace

const Expr* Parser::parsePrimary() {
    switch (peek().kind) {
    case Tok::Number: return parseNumber();
    case Tok::Character: {
        const auto& token = take();
        const auto value = readCharacter(token, types_.model(), diagnostics_);
        const auto* wide =
            rules_.constant(types_.arithmetic(Rank::LongLong), static_cast<std::uint64_t>(value), token.site);
        return rules_.convert(wide,
                              codeUnitBytes(token) == 1 ? types_.intType() : codeUnitType(types_, token));
    }
    case Tok::String: return parseString();
    case Tok::Identifier: return parseName();
    case Tok::Generic: return parseGeneric();
    case Tok::LeftParen: {
        take();
        const auto* value = at(Tok::LeftBrace) ? parseStatementExpression() : parseExpression();
        expect(Tok::RightParen);
        return value;
    }
    default: failExpecting("an expression");
    }
}

const Expr* Parser::parseNumber() {
    const auto& token = take();
    const auto number = readNumber(token, diagnostics_);
    const auto* spelling = &unit_.spellings.emplace_back(Spelling{token.spelling, token.site, token.macro});
    if (!number.isFloating)
        return rules_.constant(integerType(types_, number), number.integer, token.site, spelling);
    const auto wide = number.longs == 0 ? Rank::Double : Rank::LongDouble;
    return rules_.constant(types_.arithmetic(number.hasFloatSuffix ? Rank::Float : wide),
                           std::bit_cast<std::uint64_t>(number.floating), token.site, spelling);
}

const Expr* Parser::stringLiteral(std::string bytes, const Type* element, Span span) {
    bytes.append(element->size(), '\0');
    const auto* type = types_.arrayOf(element, static_cast<std::uint32_t>(bytes.size() / element->size()));
    auto* symbol = &unit_.symbols.emplace_back(
        Symbol{.name = "string literal", .type = type, .span = span, .key = '"' + bytes, .isDefined = true});
    symbol->text = std::move(bytes);
    return rules_.variable(symbol, span);
}

const Expr* Parser::parseString() {
    const auto span = peek().site;
    const auto* element = types_.plainChar();
    for (std::size_t ahead = 0; at(Tok::String, ahead); ++ahead)
        if (codeUnitBytes(peek(ahead)) > 1)
            element = codeUnitType(types_, peek(ahead));
    for (std::size_t ahead = 0; at(Tok::String, ahead); ++ahead)
        Allowance::spendBytes(sizeof(Symbol) + 4 * element->size() * peek(ahead).text.size());
    std::string bytes;
    while (at(Tok::String))
        for (const auto unit : readCodeUnits(take(), element->size(), diagnostics_))
            for (std::uint32_t byte = 0; byte < element->size(); ++byte)
                bytes += static_cast<char>(unit >> (byte * 8));
    return stringLiteral(std::move(bytes), element, span);
}

const Expr* Parser::parseName() {
    const auto meaning = names_.find(peek().name);
    if (const auto* builtin = meaning.exists() ? nullptr : parseBuiltin())
        return builtin;
    if (meaning.alias)
        failExpecting("an expression");
    const auto& name = take();
    if (meaning.symbol)
        return rules_.variable(meaning.symbol, name.site);
    if (const auto* value = meaning.enumerator) {
        const auto* use =
            &unit_.spellings.emplace_back(Spelling{value->spelling->span, name.site, name.text});
        return rules_.constant(value->type, value->bits, name.site, use);
    }
    if (excused_[name.name])
        throw Abandoned{};
    if (!at(Tok::LeftParen)) {
        excused_[name.name] = true;
        rules_.fail(name.site, "'{}' is not declared", name.text);
    }
    const bool isNew = !linked_[name.name];
    if (isNew) {
        diagnostics_.warning(name.site, "'{}' is called before it is declared", name.text);
        const auto* type = types_.add({.kind = TypeKind::Function, .base = types_.intType()});
        declareLinked({}, {&name, name.site, type})->isImplicit = true;
    }
    return rules_.variable(linked_[name.name], name.site);
}

const Expr* Parser::parseStatementExpression() {
    const auto span = peek().site;
    if (!function_.block)
        rules_.fail(span, "statements can only stand inside a function");
    // Each level of statements may hold a whole expression's depth, so few of them may nest.
    const Restore deeper(nesting_, nesting_ + maxNesting / 40);
    auto* block = parseBlock();
    const Expr* result = nullptr;
    if (!block->statements.empty() && block->statements.back().kind == StmtKind::Evaluate) {
        result = rules_.rvalue(block->statements.back().value);
        block->statements.pop_back();
    }

    return rules_.make({.kind = ExprKind::Statements,
                        .type = result ? result->type : types_.voidType(),
                        .span = span,
                        .a = result,
                        .c = deepestIn(*block),
                        .block = block});
}

const Expr* Parser::parseGeneric() {
    const auto span = take().site;
    expect(Tok::LeftParen);
    const auto* type = rules_.rvalue(parseAssignment())->type;
    const Expr* chosen = nullptr;
    const Expr* otherwise = nullptr;
    while (accept(Tok::Comma)) {
        const auto* candidate = accept(Tok::Default) ? nullptr : parseTypeName();
        expect(Tok::Colon);
        const auto* value = parseAssignment();
        if (!candidate)
            otherwise = value;
        else if (candidate->qualifiers == Qualifiers{} && compatible(*candidate, *type))
            chosen = value;
    }
    expect(Tok::RightParen);
    if (!chosen && !otherwise)
        rules_.fail(span, "this '_Generic' has no choice for '{}'", describe(*type));
    return chosen ? chosen : otherwise;
}

} // namespace diorama::c
