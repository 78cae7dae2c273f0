// Qualified names, operators' names and template arguments after a name.
#include "core/c/cpp/parser.h"

#include <algorithm>

namespace diorama::c::cpp {

bool CppParser::startsName(std::size_t ahead) const {
    if (at(Tok::ColonColon, ahead))
        ++ahead;
    return at(Tok::Identifier, ahead) || at(Tok::OperatorWord, ahead);
}

void CppParser::failUndeclared(const Name& name) {
    if (name.text == "std" || (name.qualifier && name.qualifier->prefix == "std::"))
        refuse(name.span,
               name.qualifier ? fmt::format("'std::{}'", name.text) : "the standard library 'std'");
    if (name.qualifier && !name.qualifier->prefix.empty()) {
        const auto& prefix = name.qualifier->prefix;
        rules_.fail(name.span, "'{}' has no member named '{}'", prefix.substr(0, prefix.size() - 2),
                    name.text);
    }
    if (!failures_ && name.token && name.token->kind == Tok::Identifier) {
        // A name that an earlier error passed over may have been declared there.
        if (excused_[name.token->name])
            throw Abandoned{};
        excused_[name.token->name] = true;
    }
    rules_.fail(name.span, "'{}' is not declared", name.text);
}

void CppParser::parseOperatorName(Name& name) {
    take();
    if (at(Tok::String))
        refuse(name.span, "user-defined literals");
    const auto kind = peek().kind;
    const bool allocates = kind == Tok::New || kind == Tok::Delete;
    if (!allocates && (kind < Tok::LeftParen || kind > Tok::ShiftRightAssign)) {
        name.text = conversionName;
        name.convertsTo = parseTypeWithPointers();
        return;
    }
    const auto& token = take();
    std::string symbol(allocates ? token.text : spellingOf(kind));
    if (kind == Tok::LessEqual && at(Tok::Greater))
        refuse(name.span, "the operator '<=>'");
    if ((kind == Tok::Arrow && at(Tok::Star)) || kind == Tok::Comma)
        refuse(name.span, "overloading ',' or '->*'");
    if (kind == Tok::ShiftRight)
        take();
    if (allocates && at(Tok::LeftBracket))
        symbol += take().text;
    if (symbol.ends_with('(') || symbol.ends_with('['))
        symbol += expect(symbol.ends_with('(') ? Tok::RightParen : Tok::RightBracket).text;
    name.text = keep((allocates ? "operator " : "operator") + symbol);
}

void CppParser::parseNameArguments(Name& name) {
    const auto& entity = *name.entity;
    if (entity.isType())
        name.type = entity.type;
    if (!at(Tok::Less))
        return;
    if (entity.classTemplate && !entity.isValue())
        name.type = specialise(*entity.classTemplate, parseTemplateArguments(), name.span)->type;
    else if (std::ranges::any_of(entity.overloads, [](const Overload* each) { return each->pattern; }))
        name.arguments = parseTemplateArguments();
}

NameScope* CppParser::scopeNamedBy(const Name& name) {
    if (!name.entity && !name.type)
        failUndeclared(name);
    if (name.entity && name.entity->space)
        return name.entity->space;
    const auto* type = name.type ? name.type : name.entity->type;
    if (type && type->enumeration)
        return enumerations_.at(type->enumeration).scope;
    auto* self = type ? completed(*type) : nullptr;
    if (!self)
        rules_.fail(name.span, "'{}' is neither a class nor a namespace", name.text);
    if (!self->isStarted && !self->isDependent)
        rules_.fail(name.span, "'{}' is an incomplete type", describe(*type));
    return self->scope;
}

/// Its last part need not be declared.
CppParser::Name CppParser::parseName(NameScope* memberOf) {
    auto* qualifier = accept(Tok::ColonColon) ? global_ : nullptr;
    for (;;) {
        accept(Tok::Template);
        Name name{&peek(), peek().text, peek().site, qualifier};
        if (at(Tok::OperatorWord)) {
            parseOperatorName(name);
        } else if (accept(Tok::Tilde)) {
            name.text = destructorName;
            expect(Tok::Identifier);
            if (at(Tok::Less))
                skipTemplateArguments();
        } else {
            expect(Tok::Identifier);
        }
        const auto wanted = at(Tok::ColonColon) ? Lookup::Wanted::TypeOrNamespace : Lookup::Wanted::Anything;
        if (const auto* inside = qualifier ? qualifier : memberOf)
            name.entity = lookup_.inside(*inside, name.text, wanted);
        const bool mayBeOutside = !memberOf || at(Tok::ColonColon);
        if (!name.entity && !qualifier && mayBeOutside)
            name.entity = lookup_.from(*scope_, name.text, wanted);
        if (name.entity)
            parseNameArguments(name);
        else if (qualifier && qualifier->owner && qualifier->owner->isDependent)
            name.type = unknownType_;
        if (!at(Tok::ColonColon) || at(Tok::Star, 1)) {
            if (qualifier && qualifier->owner && name.text == qualifier->owner->name && at(Tok::LeftParen))
                name = {name.token, constructorName, name.span, qualifier};
            return name;
        }
        qualifier = scopeNamedBy(name);
        take();
    }
}

} // namespace diorama::c::cpp
