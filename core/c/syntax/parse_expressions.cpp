#include "core/c/syntax/constants.h"
#include "core/c/syntax/infixes.h"
#include "core/c/syntax/parser.h"

#include <algorithm>

namespace diorama::c {

const Expr* Parser::parseExpression() {
    const auto* value = parseAssignment();
    while (accept(Tok::Comma))
        value = rules_.sequence(value, parseAssignment());
    return value;
}

const Expr* Parser::parseAssignment() {
    const auto* left = parseConditional();
    const auto* infix = findInfix(peek().kind, &Infix::assigning);
    if (!infix && !at(Tok::Assign))
        return left;
    const auto nesting = nest();
    const auto span = take().site;
    const auto* right = parseAssignment();
    return infix ? rules_.update(ExprKind::Update, infix->op, left, right, span)
                 : rules_.assign(left, right, span);
}

const Expr* Parser::parseConditional() {
    const auto* test = parseBinary(1);
    if (!at(Tok::Question))
        return test;
    const auto nesting = nest();
    const auto span = take().site;
    const auto* ifTrue = at(Tok::Colon) ? nullptr : parseExpression();
    expect(Tok::Colon);
    const auto* ifFalse = parseConditional();
    if (ifTrue || test->isConstant())
        return rules_.choose(test, ifTrue ? ifTrue : test, ifFalse, span);
    // GNU's "a ?: b" evaluates a once.
    test = rules_.condition(test);
    auto* held = rules_.temporary(test->type);
    const auto* choice =
        rules_.choose(rules_.variable(held, span), rules_.variable(held, span), ifFalse, span);
    return rules_.make(
        {.kind = ExprKind::Bind, .type = choice->type, .span = span, .a = test, .b = choice, .symbol = held});
}

const Expr* Parser::parseBinary(int lowestPrecedence) {
    const auto* left = parseUnary();
    for (;;) {
        const auto* infix = findInfix(peek().kind, &Infix::token);
        if (!infix || infix->precedence < lowestPrecedence)
            return left;
        const auto span = take().site;
        const auto* right = parseBinary(infix->precedence + 1);
        if (infix->token == Tok::AmpAmp || infix->token == Tok::PipePipe)
            left = rules_.logical(infix->token == Tok::AmpAmp ? ExprKind::Both : ExprKind::Either, left,
                                  right, span);
        else
            left = rules_.binary(infix->op, left, right, span);
    }
}

const Expr* Parser::parseUnary() {
    const auto nesting = nest();
    if (at(Tok::LeftParen) && startsType(1))
        return parseCastOrCompound();
    if (at(Tok::Sizeof) || at(Tok::Alignof))
        return parseSizeof();
    const auto& token = take();
    const auto span = token.site;
    switch (token.kind) {
    case Tok::PlusPlus:
    case Tok::MinusMinus:
        return rules_.update(ExprKind::Update, stepOf(token), parseUnary(),
                             rules_.constant(types_.intType(), 1, span), span);
    case Tok::Amp: {
        const auto* operand = parseUnary();
        // TinyCC reads `&(array + 1)` as `array + 1`. Headers that stand in for its own ask for that by name.
        const auto& tokens = unit_.tokens.tokens;
        const bool isTinyCcSum = operand->is(ExprKind::Offset) &&
                                 std::ranges::find(tokens, "__builtin_tinycc", &Token::text) != tokens.end();
        return isTinyCcSum ? operand : rules_.addressOf(operand, span);
    }
    case Tok::Star: return rules_.dereference(parseUnary(), span);
    case Tok::Plus: {
        const auto* value = rules_.promote(parseUnary());
        return rules_.cast(value, value->type, span);
    }
    case Tok::Minus: return rules_.negate(parseUnary(), span, token.spelling);
    case Tok::Tilde: return rules_.complement(parseUnary(), span);
    case Tok::Bang: return rules_.logicalNot(parseUnary(), span);
    case Tok::AmpAmp: {
        if (!function_.body)
            rules_.fail(span, "a label's address can only be taken inside its function");
        const auto label = namedLabel(expect(Tok::Identifier)).target.label;
        function_.body->labelsWithAddress.push_back(label);
        return rules_.constant(types_.pointerTo(types_.voidType()), label + 1, span);
    }
    default: position_ -= token.kind == Tok::End ? 0 : 1; return parsePostfix(parsePrimary());
    }
}

const Expr* Parser::parseCastOrCompound() {
    const auto span = take().site;
    const auto firstSize = pendingSizes_.size();
    const auto* type = parseTypeName();
    expect(Tok::RightParen);
    if (at(Tok::LeftBrace))
        return parsePostfix(parseCompoundLiteral(type, span));
    return afterPendingSizes(rules_.cast(parseUnary(), type, span), firstSize);
}

const Expr* Parser::parseCompoundLiteral(const Type* type, Span span) {
    if (type->variableBytes)
        rules_.fail(span, "a compound literal cannot have a variable size");
    if (!sizeLocals_ || !function_.block) {
        auto* symbol = addStatic("", type, span);
        symbol->isDefined = true;
        parseStaticInitialiser(symbol);
        return rules_.variable(symbol, span);
    }
    auto* symbol = rules_.temporary(type);
    symbol->span = span;
    symbol->isAddressed = true;
    parseInitialiser(symbol);
    function_.block->locals.push_back(symbol);
    // The operand is only there to count how deep the initial values nest.
    const Expr* deepest = nullptr;
    for (const auto& part : *symbol->initial)
        if (!deepest || part.value->depth > deepest->depth)
            deepest = part.value;
    return rules_.make(
        {.kind = ExprKind::Compound, .type = symbol->type, .span = span, .c = deepest, .symbol = symbol});
}

const Expr* Parser::parseSizeof() {
    const auto& keyword = take();
    const auto firstSize = pendingSizes_.size();
    const Type* type = nullptr;
    std::uint32_t asked = 0;
    if (at(Tok::LeftParen) && startsType(1)) {
        take();
        type = parseTypeName();
        expect(Tok::RightParen);
        if (at(Tok::LeftBrace))
            type = parsePostfix(parseCompoundLiteral(type, keyword.site))->type;
    } else {
        const auto* operand = parseUnary();
        if (operand->isBitField())
            rules_.fail(keyword.site, "'{}' does not apply to a bit-field", keyword.text);
        type = operand->type;
        asked = operand->is(ExprKind::Variable) ? operand->symbol->alignment : 0;
    }
    if (keyword.kind == Tok::Sizeof)
        return afterPendingSizes(rules_.sizeOf(type, keyword.site), firstSize);
    // GCC's own spelling gives the alignment that a lone variable gets, not the one inside a struct.
    const bool isPreferred = keyword.text != "_Alignof" && type->size() == 8 && type->isScalar();
    return rules_.constant(types_.word(false), std::max({asked, type->alignment(), isPreferred ? 8U : 0U}),
                           keyword.site);
}

std::vector<const Expr*> Parser::parseArguments() {
    std::vector<const Expr*> arguments;
    expect(Tok::LeftParen);
    for (bool more = !at(Tok::RightParen); more; more = accept(Tok::Comma))
        arguments.push_back(parseAssignment());
    expect(Tok::RightParen);
    return arguments;
}

const Expr* Parser::parsePostfix(const Expr* value) {
    for (;;) {
        const auto span = peek().site;
        if (at(Tok::LeftParen)) {
            value = rules_.call(value, parseArguments(), value->span);
        } else if (accept(Tok::LeftBracket)) {
            const auto* array = rules_.rvalue(value);
            const auto* index = rules_.rvalue(parseExpression());
            expect(Tok::RightBracket);
            if (!array->type->isPointer() && !index->type->isPointer())
                rules_.fail(span, "'{}' is neither a pointer nor an array", describe(*array->type));
            value = rules_.dereference(rules_.binary(Operator::Add, array, index, span), span);
        } else if (at(Tok::Dot) || at(Tok::Arrow)) {
            const bool throughPointer = take().kind == Tok::Arrow;
            const auto& name = expect(Tok::Identifier);
            if (throughPointer && value->type->is(TypeKind::Record))
                rules_.fail(span, "'{}' is not a pointer; write '.{}'", describe(*value->type), name.text);
            value =
                rules_.member(throughPointer ? rules_.dereference(value, span) : value, name.text, name.site);
        } else if (at(Tok::PlusPlus) || at(Tok::MinusMinus)) {
            value = rules_.update(ExprKind::PostUpdate, stepOf(take()), value,
                                  rules_.constant(types_.intType(), 1, span), span);
        } else {
            return value;
        }
    }
}

const Expr* Parser::parseIntegerConstant() {
    const auto span = peek().site;
    const auto* value = parseConditional();
    if (value->isConstant() && value->type->isInteger())
        return value;
    const auto known = value->type->isInteger() ? staticValue(*value) : std::nullopt;
    if (!known || known->symbol)
        rules_.fail(span, "expected a constant integer");
    return rules_.constant(value->type, known->bits, span);
}

} // namespace diorama::c
