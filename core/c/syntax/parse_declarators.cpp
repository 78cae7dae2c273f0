#include "core/c/syntax/parser.h"
#include "core/c/syntax/type_parts.h"

namespace diorama::c {

Parser::Declarator Parser::parseDeclarator(const Specifiers& specifiers) {
    if (!specifiers.type)
        rules_.fail(peek().site, "'__auto_type' needs a plain local name with an initialiser");
    Declarator declarator{.span = peek().site, .type = specifiers.type, .attributes = specifiers.attributes};
    std::vector<Derivation> derivations;
    parseDerivations(declarator, derivations);
    for (const auto& derivation : derivations)
        declarator.type = derive(declarator.type, derivation);
    if (!derivations.empty())
        declarator.nearest = std::move(derivations.back());
    parseAttributes(declarator.attributes);
    // An assembler name means nothing here.
    if (accept(Tok::Asm)) {
        skipParentheses();
        parseAttributes(declarator.attributes);
    }
    return declarator;
}

/// After "(", a type or ")" starts parameters; anything else is a declarator in parentheses.
bool Parser::startsNestedDeclarator() {
    return at(Tok::LeftParen) && !at(Tok::RightParen, 1) && (!startsType(1) || at(Tok::Attribute, 1));
}

/// Lists them in the order in which they apply to the base type: pointers, suffixes from the right, then
/// what stands in parentheses.
void Parser::parseDerivations(Declarator& declarator, std::vector<Derivation>& derivations) {
    const auto nesting = nest();
    parseAttributes(declarator.attributes);
    while (at(Tok::Star)) {
        if (derivations.size() > maxNesting)
            rules_.fail(peek().site, "this type nests more than {} deep", maxNesting);
        Derivation pointer{.span = take().site};
        while (parseQualifier(pointer.qualifiers, declarator.attributes)) {
        }
        derivations.push_back(std::move(pointer));
    }
    const auto suffixesAt = static_cast<std::ptrdiff_t>(derivations.size());
    if (startsNestedDeclarator()) {
        take();
        parseDerivations(declarator, derivations);
        expect(Tok::RightParen);
    } else if (at(Tok::Identifier)) {
        declarator.name = &take();
        declarator.span = declarator.name->site;
    }
    while (at(Tok::LeftBracket) || at(Tok::LeftParen)) {
        if (derivations.size() > maxNesting)
            rules_.fail(peek().site, "this type nests more than {} deep", maxNesting);
        auto suffix = at(Tok::LeftBracket) ? parseArraySuffix() : parseParameters();
        derivations.insert(derivations.begin() + suffixesAt, std::move(suffix));
    }
}

Parser::Derivation Parser::parseArraySuffix() {
    Derivation array{.kind = TypeKind::Array, .span = take().site};
    Attributes ignored;
    while (accept(Tok::Static) || parseQualifier(array.qualifiers, ignored)) {
    }
    if (at(Tok::Star) && at(Tok::RightBracket, 1))
        array.count = rules_.variable(rules_.temporary(types_.intType()), take().site);
    else if (!at(Tok::RightBracket))
        array.count = rules_.promote(parseAssignment());
    expect(Tok::RightBracket);
    return array;
}

const Type* Parser::parameterType(const Type* declared) {
    if (declared->is(TypeKind::Array))
        return types_.pointerTo(declared->base);
    return declared->is(TypeKind::Function) ? types_.pointerTo(declared) : declared;
}

Parser::Derivation Parser::parseParameters() {
    Derivation function{.kind = TypeKind::Function, .span = take().site};
    const Scope scope(*this);
    std::vector<Symbol*> unusedLocals;
    const Restore locals(sizeLocals_, &unusedLocals);
    const Restore outerSizes(pendingSizes_, {});
    const bool listsNames =
        at(Tok::Identifier) && !startsType() && (at(Tok::Comma, 1) || at(Tok::RightParen, 1));
    function.hasPrototype = !listsNames && !at(Tok::RightParen);
    for (bool more = !at(Tok::RightParen); more && !function.isVariadic; more = accept(Tok::Comma)) {
        function.isVariadic = accept(Tok::Ellipsis);
        if (function.isVariadic)
            break;
        const auto declarator = listsNames
                                    ? Declarator{&expect(Tok::Identifier), function.span, types_.intType()}
                                    : parseDeclarator(parseSpecifiers());
        if (declarator.type->is(TypeKind::Void)) {
            if (declarator.name || !function.parameters.empty() || !at(Tok::RightParen))
                rules_.fail(declarator.span, "a parameter cannot be 'void'");
            break;
        }
        auto* symbol = rules_.temporary(parameterType(declarator.type));
        symbol->span = declarator.span;
        function.parameters.push_back({declarator.name, symbol});
        if (declarator.name) {
            symbol->name = declarator.name->text;
            bind(*declarator.name, {.symbol = symbol});
        }
    }
    expect(Tok::RightParen);
    function.sizes = std::move(pendingSizes_);
    return function;
}

const Type* Parser::deriveArray(const Type* element, const Derivation& derivation) {
    const auto* count = derivation.count;
    if (!element->isComplete())
        rules_.fail(derivation.span, "an array cannot hold the incomplete type '{}'", describe(*element));
    if (!count)
        return types_.arrayOf(element, std::nullopt);
    if (!count->type->isInteger())
        rules_.fail(count->span, "an array's size must be an integer, not '{}'", describe(*count->type));
    if (count->isConstant() && count->type->isSigned && count->integer() < 0)
        rules_.fail(count->span, "an array's size cannot be negative");
    if (count->isConstant() && !element->variableBytes) {
        if (count->bits > maxObjectBytes / std::max(element->size(), 1U))
            rules_.fail(count->span, "this array is too large");
        return types_.arrayOf(element, static_cast<std::uint32_t>(count->bits));
    }
    if (!sizeLocals_)
        rules_.fail(count->span, "outside a function, an array's size must be a constant");
    auto* bytes = rules_.temporary(types_.word(false));
    sizeLocals_->push_back(bytes);
    const auto span = derivation.span;
    const auto* size = rules_.binary(Operator::Multiply, count, rules_.sizeOf(element, span), span);
    pendingSizes_.push_back(rules_.assign(rules_.variable(bytes, span), size, span));
    return types_.add({.kind = TypeKind::Array, .base = element, .variableBytes = bytes});
}

const Type* Parser::derive(const Type* base, const Derivation& derivation) {
    if (base->depth >= maxNesting)
        rules_.fail(derivation.span, "this type nests more than {} deep", maxNesting);
    if (derivation.kind == TypeKind::Pointer)
        return types_.qualified(types_.pointerTo(base), derivation.qualifiers);
    if (derivation.kind == TypeKind::Array)
        return deriveArray(base, derivation);
    if (base->is(TypeKind::Array) || base->is(TypeKind::Function))
        rules_.fail(derivation.span, "a function cannot return '{}'", describe(*base));
    Type function{.kind = TypeKind::Function,
                  .base = base,
                  .hasPrototype = derivation.hasPrototype,
                  .isVariadic = derivation.isVariadic};
    if (derivation.hasPrototype)
        for (const auto& parameter : derivation.parameters)
            function.parameters.push_back(parameter.symbol->type);
    return requireFewParts(types_.add(std::move(function)), derivation.span, rules_);
}

const Type* Parser::parseTypeName() {
    const auto declarator = parseDeclarator(parseSpecifiers());
    if (declarator.name)
        rules_.fail(declarator.span, "expected ')' before '{}'", declarator.name->text);
    return declarator.type;
}

const Expr* Parser::afterPendingSizes(const Expr* value, std::size_t first) {
    for (; pendingSizes_.size() > first; pendingSizes_.pop_back())
        value = rules_.sequence(pendingSizes_.back(), value);
    return value;
}

} // namespace diorama::c
