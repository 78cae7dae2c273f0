// Specifiers and declarators, and telling them from expressions.
#include "core/c/allowance.h"
#include "core/c/cpp/parser.h"
#include "core/c/syntax/type_keywords.h"
#include "core/c/syntax/type_parts.h"

namespace diorama::c::cpp {

bool CppParser::startsType(std::size_t ahead) {
    const auto kind = peek(ahead).kind;
    if (!startsName(ahead))
        return (kind >= Tok::Void && kind <= Tok::Attribute) || (kind >= Tok::Class && kind <= Tok::Mutable);
    const Restore back(position_, position_ + ahead);
    return parseName().type != nullptr;
}

/// Unlike `startsType`, false for a value such as `Vec(1, 2)`.
bool CppParser::startsTypeName(std::size_t ahead) {
    const Restore back(position_, position_ + ahead);
    if (startsName()) {
        if (!parseName().type)
            return false;
    } else if (TypeKeywords::includes(peek().kind)) {
        take();
    } else {
        return startsType();
    }
    return at(Tok::LeftParen) ? startsInnerDeclarator() : !at(Tok::LeftBrace);
}

bool CppParser::startsMethodPointer(std::size_t ahead) const {

    while (at(Tok::Identifier, ahead) && at(Tok::ColonColon, ahead + 1)) {
        ahead += 2;
        if (at(Tok::Star, ahead))
            return true;
    }
    return false;
}

/// As in `int (*table)[4]` or `void (Actor::*step)()`.
bool CppParser::startsInnerDeclarator() {
    if (!at(Tok::LeftParen) || !(at(Tok::Star, 1) || at(Tok::Amp, 1) || startsMethodPointer(1)))
        return false;
    const Restore back(position_, position_);
    skipBrackets();
    return at(Tok::LeftParen) || at(Tok::LeftBracket);
}

/// Or else the parentheses hold a constructor's arguments.
bool CppParser::startsParameters() {
    if (at(Tok::RightParen, 1) || at(Tok::Ellipsis, 1) || startsTypeName(1))
        return true;
    const bool isUnknownType = at(Tok::Identifier, 1) && !lookup_.from(*scope_, peek(1).text);
    return isUnknownType && (at(Tok::Identifier, 2) || at(Tok::Star, 2) || at(Tok::Amp, 2));
}

bool CppParser::parsePrefixWord(Prefix& prefix) {
    switch (peek().kind) {
    case Tok::Typedef:
    case Tok::Extern:
    case Tok::Static: prefix.storage = peek().kind; break;
    case Tok::Inline: prefix.isInline = true; break;
    case Tok::Virtual: prefix.isVirtual = true; break;
    case Tok::Explicit: prefix.isExplicit = true; break;
    case Tok::Friend: prefix.isFriend = true; break;
    case Tok::Mutable: prefix.isMutable = true; break;
    case Tok::Constexpr: prefix.isConstexpr = true; break;
    case Tok::Typename:
    case Tok::Register:
    case Tok::Noreturn:
    case Tok::ThreadLocal: break;
    case Tok::Alignas:
        take();
        prefix.attributes.alignment = std::max(prefix.attributes.alignment, parseAlignment());
        return true;
    default: return false;
    }
    take();
    return true;
}

const Type* CppParser::parseDecltype() {
    const bool keepsReferences = take().kind == Tok::Decltype;
    expect(Tok::LeftParen);
    const Restore unevaluated(temporaries_, {});
    const Restore inParentheses(inTemplateArguments_, false);
    const auto* value = startsTypeName() ? nullptr : parseExpression();
    const auto* type = value ? value->type : parseTypeName();
    expect(Tok::RightParen);
    const bool isReference = value && value->is(ExprKind::Dereference) && value->a->type->isReference();
    return isReference && keepsReferences ? value->a->type : type;
}

/// Null, with nothing taken, if what stands here names no type.
const Type* CppParser::parseTypeByName(const Prefix& prefix) {
    if (at(Tok::Class) || at(Tok::Struct) || at(Tok::Union))
        return parseClass(prefix);
    if (at(Tok::Enum))
        return parseEnumeration();
    if (at(Tok::Decltype) || at(Tok::Typeof))
        return parseDecltype();
    if (accept(Tok::Auto))
        return autoType_;
    if (!startsName() || at(Tok::OperatorWord))
        return nullptr;
    const auto start = position_;
    const auto name = parseName();
    const auto* self = declaringScope()->owner;
    const bool isConstructor = self && name.type && name.type->record == self->record && at(Tok::LeftParen) &&
                               !startsInnerDeclarator();
    if (name.type && !isConstructor)
        return name.type;
    if (!name.type && name.entity && name.entity->classTemplate)
        refuse(name.span, fmt::format("leaving out the template arguments of '{}'", name.text));
    if (!name.entity && !at(Tok::LeftParen))
        failUndeclared(name);
    position_ = start;
    return nullptr;
}

/// A constructor, a destructor and a conversion have no type.
CppParser::Prefix CppParser::parsePrefix() {
    const auto nesting = nest();
    const auto span = peek().site;
    Prefix prefix;
    TypeKeywords keywords;
    Qualifiers qualifiers;
    for (;;) {
        refuseKeyword();
        if (TypeKeywords::includes(peek().kind))
            keywords.add(take().kind);
        else if (parsePrefixWord(prefix) || parseQualifier(qualifiers, prefix.attributes))
            continue;
        else if (prefix.type || keywords.any() || !(prefix.type = parseTypeByName(prefix)))
            break;
    }
    if (keywords.any()) {
        if (prefix.type)
            rules_.fail(span, "two types in one declaration; is a ';' missing after the first?");
        prefix.type = keywords.type(types_);
        if (!prefix.type)
            rules_.fail(span, "these keywords do not make a type");
        if (prefix.type->isBool())
            prefix.type = bool_;
    }
    if (prefix.type && !prefix.type->isReference())
        prefix.type = types_.qualified(prefix.type, qualifiers);
    return prefix;
}

const Type* CppParser::parseTypeName() {
    const auto prefix = parsePrefix();
    if (!prefix.type)
        failExpecting("a type");
    const auto declared = parseDeclared(prefix);
    if (declared.name.token)
        rules_.fail(declared.name.span, "expected the end of the type before '{}'", declared.name.text);
    return declared.type;
}

/// As after `new` and `operator`, where parentheses are no part of it.
const Type* CppParser::parseTypeWithPointers() {
    const auto* type = parsePrefix().type;
    if (!type)
        failExpecting("a type");
    std::vector<Layer> layers;
    parsePointers(layers);
    for (const auto& layer : layers)
        type = applyLayer(type, layer);
    return type;
}

void CppParser::parsePointers(std::vector<Layer>& layers) {
    for (;;) {
        if (layers.size() > maxNesting)
            rules_.fail(peek().site, "this type nests more than {} deep", maxNesting);
        Layer layer{{.span = peek().site}};
        if (at(Tok::AmpAmp))
            refuse(layer.span, "rvalue references");
        if (accept(Tok::Amp)) {
            layer.pointerKind = PointerKind::Reference;
        } else if (startsMethodPointer(0)) {
            const auto name = parseName();
            if (!name.type || !isClass(*name.type))
                rules_.fail(name.span, "'{}' is not a class", name.text);
            layer.pointerKind = PointerKind::Method;
            layer.memberOf = name.type;
            position_ += 2;
        } else if (!accept(Tok::Star)) {
            return;
        }
        Attributes ignored;
        while (parseQualifier(layer.qualifiers, ignored)) {
        }
        layers.push_back(std::move(layer));
    }
}

CppParser::Layer CppParser::parseFunctionLayer() {
    Layer function{{.kind = TypeKind::Function, .span = take().site}};
    const Restore inParentheses(inTemplateArguments_, false);
    if (at(Tok::Void) && at(Tok::RightParen, 1))
        take();
    for (bool more = !at(Tok::RightParen); more; more = accept(Tok::Comma)) {
        function.isVariadic = accept(Tok::Ellipsis);
        if (function.isVariadic)
            break;
        const auto span = peek().site;
        const auto prefix = parsePrefix();
        if (!prefix.type)
            failExpecting("a parameter's type");
        if (prefix.type->record == autoType_->record)
            refuse(span, "'auto' parameters");
        const auto declared = parseDeclared(prefix);
        if (declared.type->is(TypeKind::Void))
            rules_.fail(span, "a parameter cannot be 'void'");
        auto& parameter = function.arguments.emplace_back(
            FunctionParameter{declared.name.token, parameterType(declared.type)});
        if (accept(Tok::Assign)) {
            parameter.defaultAt = position_;
            parameter.defaultScope = scope_;
            skipInitialValue();
        }
    }
    expect(Tok::RightParen);
    Attributes ignored;
    while (parseQualifier(function.qualifiers, ignored)) {
    }
    if (at(Tok::Amp) || at(Tok::AmpAmp))
        refuse(peek().site, "'&' after a member function");
    const bool promises = at(Tok::Noexcept) || (peek().text == "throw" && at(Tok::LeftParen, 1));
    if (promises && (take(), at(Tok::LeftParen)))
        skipBrackets();
    if (at(Tok::Arrow))
        refuse(peek().site, "trailing return types");
    return function;
}

/// Lists them in the order in which they apply to the base type, as C does.
void CppParser::parseLayers(Declared& declared, std::vector<Layer>& layers, bool mayHaveArguments) {
    const auto nesting = nest();
    parseAttributes(declared.attributes);
    parsePointers(layers);
    const auto suffixesAt = static_cast<std::ptrdiff_t>(layers.size());
    const bool isNameInParentheses = at(Tok::LeftParen) && at(Tok::Identifier, 1) && at(Tok::RightParen, 2) &&
                                     at(Tok::LeftParen, 3) && !startsType(1);
    if (isNameInParentheses || startsInnerDeclarator()) {
        take();
        parseLayers(declared, layers, false);
        expect(Tok::RightParen);
    } else if (startsName() || at(Tok::Tilde)) {
        declared.name = parseName();
        if (auto* qualifier = declared.name.qualifier) {
            // A template's parameters stay in sight inside the class that the name leads into.
            declared.scope = qualifier;
            if (scope_->is(Kind::TemplateParameters)) {
                declared.scope = addScope(Kind::TemplateParameters, qualifier);
                declared.scope->names = scope_->names;
            }
        }
    }
    const Restore inside(scope_, declared.scope);
    while (at(Tok::LeftBracket) || (at(Tok::LeftParen) && (!mayHaveArguments || startsParameters()))) {
        if (layers.size() > maxNesting)
            rules_.fail(peek().site, "this type nests more than {} deep", maxNesting);
        layers.insert(layers.begin() + suffixesAt,
                      at(Tok::LeftBracket) ? Layer{parseArraySuffix()} : parseFunctionLayer());
    }
}

const Type* CppParser::pointerOfKind(const Type* base, PointerKind kind) {
    auto pointer = *nullType_;
    pointer.name.clear();
    pointer.base = base;
    pointer.pointerKind = kind;
    return types_.add(std::move(pointer));
}

const Type* CppParser::applyLayer(const Type* base, const Layer& layer) {
    if (base->depth >= maxNesting)
        rules_.fail(layer.span, "this type nests more than {} deep", maxNesting);
    if (layer.kind == TypeKind::Function) {
        if (base->is(TypeKind::Array) || base->is(TypeKind::Function))
            rules_.fail(layer.span, "a function cannot return '{}'", describe(*base));
        Type function{.kind = TypeKind::Function,
                      .qualifiers = layer.qualifiers,
                      .base = base,
                      .hasPrototype = true,
                      .isVariadic = layer.isVariadic};
        for (const auto& parameter : layer.arguments)
            function.parameters.push_back(parameter.type);
        // Most become an overload.
        Allowance::spendBytes(sizeof(Overload));
        return requireFewParts(types_.add(std::move(function)), layer.span, rules_);
    }
    if (base->isReference()) {
        if (layer.pointerKind != PointerKind::Reference)
            rules_.fail(layer.span, "there can be no pointer to a reference, nor an array of them");
        return base;
    }
    if (layer.kind == TypeKind::Array) {
        const bool countsByParameter =
            layer.count && layer.count->is(ExprKind::Variable) && layer.count->symbol->name.starts_with('$');
        if (countsByParameter)
            return types_.add({.kind = TypeKind::Array, .base = base, .variableBytes = layer.count->symbol});
        if (layer.count && !layer.count->isConstant())
            refuse(layer.span, "arrays whose size is not a plain constant");
        if (isDependent(*base))
            return types_.arrayOf(base, layer.count ? std::optional<std::uint32_t>(layer.count->bits)
                                                    : std::nullopt);
        completed(*base);
        return deriveArray(base, layer);
    }
    if (layer.memberOf) {
        if (!base->is(TypeKind::Function))
            refuse(layer.span, "pointers to data members");
        auto method = *base;
        const auto* self = types_.qualified(layer.memberOf, std::exchange(method.qualifiers, {}));
        method.parameters.insert(method.parameters.begin(), types_.pointerTo(self));
        method.name.clear();
        base = types_.add(std::move(method));
    }
    return types_.qualified(pointerOfKind(base, layer.pointerKind), layer.qualifiers);
}

CppParser::Declared CppParser::parseDeclared(const Prefix& prefix, bool mayHaveArguments) {
    Declared declared{.name = {.span = peek().site}, .scope = scope_, .attributes = prefix.attributes};
    std::vector<Layer> layers;
    parseLayers(declared, layers, mayHaveArguments && prefix.type);
    auto& name = declared.name;
    declared.type = name.convertsTo ? name.convertsTo : prefix.type;
    if (!declared.type) {
        const auto* self = declaringScope()->owner;
        if (self && name.text == self->name)
            name.text = constructorName;
        if (!name.token)
            failExpecting("a declaration");
        if (name.text != constructorName && name.text != destructorName)
            rules_.fail(name.span, "'{}' is declared with no type", name.text);
        declared.type = types_.voidType();
    }
    for (const auto& layer : layers)
        declared.type = applyLayer(declared.type, layer);
    if (!layers.empty() && layers.back().kind == TypeKind::Function)
        declared.parameters = std::move(layers.back().arguments);
    else
        for (const auto* parameter : declared.type->parameters)
            declared.parameters.push_back({.type = parameter});
    parseAttributes(declared.attributes);
    if (accept(Tok::Asm))
        skipParentheses();
    return declared;
}

} // namespace diorama::c::cpp
