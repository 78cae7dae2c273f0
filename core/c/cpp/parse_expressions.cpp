#include "core/c/cpp/parser.h"
#include "core/c/syntax/infixes.h"
#include "core/c/syntax/type_keywords.h"

namespace diorama::c::cpp {

const Expr* CppParser::parseExpression() {
    const auto* value = parseAssignment();
    while (accept(Tok::Comma))
        value = applyComma(value, parseAssignment());
    return value;
}

const Expr* CppParser::parseAssignment() {
    if (at(Tok::LeftBrace))
        return parseBraces();
    const auto* left = parseConditional();
    if (!at(Tok::Assign) && !findInfix(peek().kind, &Infix::assigning))
        return left;
    const auto nesting = nest();
    const auto& token = take();
    return applyAssignment(token, left, parseAssignment());
}

const Expr* CppParser::parseConditional() {
    const auto* test = parseInfixes(1);
    if (!at(Tok::Question))
        return test;
    const auto nesting = nest();
    const auto span = take().site;
    const auto* ifTrue = parseExpression();
    expect(Tok::Colon);
    return applyChoice(toCondition(test), ifTrue, parseAssignment(), span);
}

const Expr* CppParser::parseInfixes(int lowestPrecedence) {
    const auto* left = parseMethodAccess();
    for (;;) {
        const auto* infix = findInfix(peek().kind, &Infix::token);
        const bool closesArguments = inTemplateArguments_ && (at(Tok::Greater) || at(Tok::ShiftRight));
        if (!infix || infix->precedence < lowestPrecedence || closesArguments)
            return left;
        const auto span = take().site;
        if (infix->token == Tok::ShiftRight)
            take();
        if (infix->token == Tok::LessEqual && at(Tok::Greater))
            refuse(span, "the operator '<=>'");
        left = applyInfix(*infix, left, parseInfixes(infix->precedence + 1), span);
    }
}

/// With any `.*` or `->*` after it.
const Expr* CppParser::parseMethodAccess() {
    const auto* value = parsePrefixed();
    if (!at(Tok::Dot) && !at(Tok::Arrow))
        return value;
    const auto& token = take();
    take();
    const auto* object = token.kind == Tok::Arrow ? rules_.dereference(value, token.site) : value;
    return pending({.name = {.span = token.site}, .object = object, .method = parsePrefixed()});
}

const Expr* CppParser::parseSize() {
    const auto& keyword = take();
    if (at(Tok::Ellipsis))
        refuse(keyword.site, "variadic templates");
    const Restore unevaluated(temporaries_, {});
    const bool isOfType = at(Tok::LeftParen) && startsTypeName(1);
    if (isOfType)
        take();
    const auto* type = withoutReference(isOfType ? parseTypeName() : parsePrefixed()->type);
    if (isOfType)
        expect(Tok::RightParen);
    completed(*type);
    return keyword.kind == Tok::Sizeof ? rules_.sizeOf(type, keyword.site)
                                       : rules_.constant(types_.word(false), type->alignment(), keyword.site);
}

const Expr* CppParser::parsePrefixed() {
    // A level here takes several of C's on the host's stack.
    const Restore deeper(nesting_, nesting_ + 3);
    const auto nesting = nest();
    if (at(Tok::ColonColon) && (at(Tok::New, 1) || at(Tok::Delete, 1)))
        take();
    const auto& token = peek();
    switch (token.kind) {
    case Tok::Sizeof:
    case Tok::Alignof: return parseSize();
    case Tok::New: return parseNew();
    case Tok::Delete: return parseDelete();
    case Tok::PlusPlus:
    case Tok::MinusMinus: take(); return applyStep(token, parsePrefixed(), false);
    case Tok::Amp:
        if (at(Tok::Identifier, 1) && at(Tok::ColonColon, 2)) {
            const Restore back(position_, position_ + 1);
            if (const auto name = parseName(); name.entity && name.entity->fieldOf && !this_)
                refuse(token.site, "pointers to data members");
        }
        [[fallthrough]];
    case Tok::Star:
    case Tok::Plus:
    case Tok::Minus:
    case Tok::Tilde:
    case Tok::Bang: take(); return applyUnary(token, parsePrefixed());
    default: break;
    }
    if (!at(Tok::LeftParen) || !startsTypeName(1))
        return parseSuffixes(parseOperand());
    take();
    const auto* type = parseTypeName();
    expect(Tok::RightParen);
    if (at(Tok::LeftBrace))
        return parseSuffixes(parseConstruction(type, token.site));
    return explicitCast(parsePrefixed(), type, Tok::End, token.site);
}

CppParser::Values CppParser::parseValues() {
    const Restore inParentheses(inTemplateArguments_, false);
    return parseArguments();
}

const Expr* CppParser::parseMember(const Expr* object) {
    const auto& token = take();
    if (token.kind == Tok::Arrow) {
        for (std::uint32_t hops = 0; isClass(*object->type); ++hops) {
            const auto* next = hops < maxNesting ? callOperator("->", {object}, token.site) : nullptr;
            if (!next)
                rules_.fail(token.site, "'{}' is not a pointer; write '.{}'", describe(*object->type),
                            peek().text);
            object = next;
        }
        object = rules_.dereference(object, token.site);
    }
    const auto& type = *object->type;
    auto* self = completed(type);
    if (!self && at(Tok::Tilde) && at(Tok::LeftParen, 2)) {
        // A template may destroy a number.
        position_ += 2;
        parseValues();
        return inOrder({object}, token.site);
    }
    if (type.isPointer())
        rules_.fail(token.site, "'{}' is a pointer; write '->{}'", describe(type), peek().text);
    if (!self)
        rules_.fail(token.site, "'{}' is not a class, so it has no member '{}'", describe(type), peek().text);
    requireCompleteType(type, token.site);
    const auto name = parseName(self->scope);
    if (!name.entity || !name.entity->isValue())
        rules_.fail(name.span, "'{}' has no member named '{}'", self->type->name, name.text);
    return valueOf(name, object);
}

const Expr* CppParser::parseSuffixes(const Expr* value) {
    for (;;) {
        const auto span = peek().site;
        if (at(Tok::LeftParen)) {
            value = callValue(value, parseValues(), value->span);
        } else if (accept(Tok::LeftBracket)) {
            const Restore inBrackets(inTemplateArguments_, false);
            const auto* index = parseExpression();
            expect(Tok::RightBracket);
            if (const auto* call =
                    isClass(*value->type) ? callOperator("[]", {value, index}, span) : nullptr) {
                value = call;
                continue;
            }
            value = builtInOperand(value);
            index = builtInOperand(index);
            if (!value->type->isPointer() && !index->type->isPointer())
                rules_.fail(span, "'{}' is neither a pointer nor an array", describe(*value->type));
            value = rules_.dereference(rules_.binary(Operator::Add, value, index, span), span);
        } else if ((at(Tok::Dot) || at(Tok::Arrow)) && !at(Tok::Star, 1)) {
            value = parseMember(value);
        } else if (at(Tok::PlusPlus) || at(Tok::MinusMinus)) {
            value = applyStep(take(), value, true);
        } else {
            return value;
        }
    }
}

const Expr* CppParser::parseNamedCast() {
    const auto& keyword = take();
    expect(Tok::Less);
    const auto* type = parseTypeName();
    if (!accept(Tok::ShiftRight))
        expect(Tok::Greater);
    const auto values = parseValues();
    if (values.size() != 1)
        rules_.fail(keyword.site, "'{}' takes one value", keyword.text);
    return explicitCast(values[0], type, keyword.kind, keyword.site);
}

/// As in `Vec(1, 2)`, `Vec{}` and `float(count)`.
const Expr* CppParser::parseConstruction(const Type* type, Span span) {
    if (!type)
        failExpecting("a type");
    if (!at(Tok::LeftParen) && !at(Tok::LeftBrace))
        failExpecting(fmt::format("'(' after the type '{}',", describe(*type)));
    const auto initialiser = parseInitialValue(span);
    const auto& values = initialiser.values;
    if (type->isAggregate())
        return temporaryOf(type, initialiser);
    if (values.size() > 1)
        rules_.fail(span, "too many values for '{}'", describe(*type));
    return explicitCast(values.empty() ? number(0, span) : values[0], type, Tok::End, span);
}

/// `object` is what stood before a `.` or `->`, if anything did.
const Expr* CppParser::valueOf(const Name& name, const Expr* object) {
    const auto span = name.span;
    const auto& entity = *name.entity;
    const auto constantAs = [&](const Expr& value, const Type* type, Symbol* variable) {
        const auto* use = value.spelling
                              ? &unit_.spellings.emplace_back(Spelling{value.spelling->span, span, name.text})
                              : nullptr;
        return rules_.make(
            {.type = type, .span = span, .bits = value.bits, .spelling = use, .symbol = variable});
    };
    if (const auto* value = entity.constant)
        return value->isConstant() ? constantAs(*value, value->type, nullptr) : value;
    if (auto* symbol = entity.variable) {
        const auto& type = *symbol->type;
        const bool isKnown = type.isArithmetic() && type.qualifiers == Qualifiers{.isConst = true} &&
                             symbol->initial && symbol->initial->size() == 1 &&
                             symbol->initial->front().value->isConstant();
        return isKnown ? constantAs(*symbol->initial->front().value, &type, symbol)
                       : named(rules_.variable(symbol, span));
    }
    if (!object && this_)
        object = rules_.dereference(this_, span);
    if (const auto* owner = entity.fieldOf) {
        if (!object || !stepsToBase(*object->type, *owner->type))
            rules_.fail(span, "'{}' is a member of '{}', and needs an object", name.text, owner->type->name);
        const auto* field = rules_.member(toBase(object, *owner->type), name.text, span);
        if (!entity.isMutable)
            return named(field);
        auto changeable = *field;
        changeable.type = field->member->type;
        return rules_.make(std::move(changeable));
    }
    Candidates candidates{name, entity.overloads, entity.overloads.front()->owner() ? object : nullptr};
    if (name.convertsTo)
        std::erase_if(candidates.overloads,
                      [&](const Overload* each) { return !sameType(*each->result, *name.convertsTo); });
    if (candidates.overloads.size() == 1 && !at(Tok::LeftParen)) {
        auto*& only = candidates.overloads.front();
        if (auto* instance = name.arguments ? deduce(*only->pattern, name, {}) : nullptr)
            only = instance;
        if (!only->pattern && !only->hasThis())
            return rules_.variable(symbolOf(*only), span);
    }
    return pending(std::move(candidates));
}

const Expr* CppParser::parseOperand() {
    refuseKeyword();
    const auto& token = peek();
    const auto span = token.site;
    switch (token.kind) {
    case Tok::True:
    case Tok::False: return rules_.constant(bool_, take().kind == Tok::True ? 1 : 0, span);
    case Tok::Nullptr: take(); return rules_.constant(nullType_, 0, span);
    case Tok::This:
        if (take(); !this_)
            rules_.fail(span, "'this' stands outside a member function that has an object");
        return rules_.make({ExprKind::Cast, this_->type, span, this_});
    case Tok::StaticCast:
    case Tok::ConstCast:
    case Tok::ReinterpretCast: return parseNamedCast();
    case Tok::LeftBracket: refuse(span, "lambdas");
    case Tok::Noexcept: refuse(span, "the operator 'noexcept'");
    case Tok::Character:
        return token.text.starts_with('\'') && (token.text.size() == 3 || token.text[1] == '\\')
                   ? rules_.convert(parsePrimary(), types_.plainChar())
                   : parsePrimary();
    case Tok::String: {
        auto text = *parsePrimary();
        text.type = types_.qualified(text.type, {.isConst = true});
        return rules_.make(std::move(text));
    }
    case Tok::Decltype:
    case Tok::Typename: return parseConstruction(parsePrefix().type, span);
    default: break;
    }
    if (TypeKeywords::includes(token.kind))
        return parseConstruction(parsePrefix().type, span);
    if (!startsName()) {
        const Restore inParentheses(inTemplateArguments_, false);
        return parsePrimary();
    }
    if (token.text.starts_with("__"))
        if (const auto* builtin = parseBuiltin())
            return builtin;
    const auto name = parseName();
    if (name.type)
        return parseConstruction(name.type, span);
    if (name.entity && name.entity->isValue())
        return valueOf(name, nullptr);
    if (name.entity && name.entity->classTemplate)
        refuse(span, fmt::format("leaving out the template arguments of '{}'", name.text));
    // The types of its arguments may still lead to it.
    if (!name.entity && !name.qualifier && at(Tok::LeftParen))
        return pending({name});
    failUndeclared(name);
}

} // namespace diorama::c::cpp
