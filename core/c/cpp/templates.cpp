// A template is its tokens. An instance reads them again with the parameters' names bound to its arguments,
// so a mistake shows only once the template is used.
#include "core/base/words.h"
#include "core/c/cpp/parser.h"

#include <algorithm>

namespace diorama::c::cpp {
namespace {

constexpr std::size_t maxInstances = 10'000;
constexpr std::size_t maxSpeltArguments = 2000;

} // namespace

TemplateArgument CppParser::placeholderFor(const TemplateParameter& parameter, std::size_t index) {
    while (placeholders_.size() <= index) {
        auto* self = addClass(keep(fmt::format("${}", placeholders_.size())), global_, {});
        self->isDependent = true;
        self->placeholder = placeholders_.size();
        placeholders_.emplace_back(self->type, rules_.temporary(types_.intType())).second->name = self->name;
    }
    const auto [type, symbol] = placeholders_[index];
    return parameter.valueType ? TemplateArgument{.value = rules_.variable(symbol, {})}
                               : TemplateArgument{type};
}

NameScope* CppParser::bindArguments(const TemplateText& text, const TemplateArguments& arguments) {
    auto* scope = addScope(Kind::TemplateParameters, text.scope);
    for (std::size_t at = 0; at < text.parameters.size(); ++at) {
        const auto [type, value] =
            at < arguments.size() ? arguments[at] : placeholderFor(text.parameters[at], at);
        scope->names[text.parameters[at].name] = {.type = type, .constant = value};
    }
    return scope;
}

TemplateText CppParser::parseTemplateParameters() {
    TemplateText text{.scope = scope_};
    expect(Tok::Less);
    for (bool more = !at(Tok::Greater); more; more = accept(Tok::Comma)) {
        const Restore earlierParameters(scope_, bindArguments(text, {}));
        if (at(Tok::Template))
            refuse(peek().site, "templates as template parameters");
        TemplateParameter parameter;
        if (!accept(Tok::Class) && !accept(Tok::Typename)) {
            parameter.valueType = parseTypeWithPointers();
            if (!parameter.valueType->isInteger() && !isDependent(*parameter.valueType))
                refuse(peek().site, "template parameters that are neither types nor integers");
        }
        if (at(Tok::Ellipsis))
            refuse(peek().site, "variadic templates");
        if (at(Tok::Identifier))
            parameter.name = take().text;
        if (accept(Tok::Assign)) {
            parameter.defaultAt = position_;
            while (!at(Tok::Comma) && !at(Tok::Greater) && !at(Tok::End))
                at(Tok::Less) ? skipTemplateArguments() : at(Tok::LeftParen) ? skipBrackets() : void(take());
        }
        text.parameters.push_back(parameter);
    }
    expect(Tok::Greater);
    text.at = position_;
    return text;
}

void CppParser::skipDeclaration() {
    for (bool hasParameters = false; !accept(Tok::Semicolon);) {
        if (at(Tok::End) || at(Tok::RightBrace))
            failExpecting("';'");
        if (hasParameters && (at(Tok::LeftBrace) || at(Tok::Colon)))
            return skipBody();
        if (at(Tok::Assign) && unit_.tokens.tokens[position_ - 1].kind != Tok::OperatorWord)
            skipInitialValue();
        else if (at(Tok::LeftParen) || at(Tok::LeftBrace))
            hasParameters = (skipBrackets(), true);
        else
            take();
    }
}

void CppParser::declareClassTemplate(TemplateText text) {
    const bool isUnion = take().kind == Tok::Union;
    const auto& name = expect(Tok::Identifier);
    if (at(Tok::Less))
        refuse(name.site, "partial specialisation");
    auto& entity = scope_->names[name.text];
    if (entity.type || entity.isValue())
        rules_.fail(name.site, "redefinition of '{}'", name.text);
    if (!entity.classTemplate)
        entity.classTemplate = &templates_.emplace_back(Template{name.text, text});
    auto& pattern = *entity.classTemplate;
    auto& declared = pattern.declaration.parameters;
    if (declared.size() != text.parameters.size())
        rules_.fail(name.site, "'{}' was declared with {}", name.text,
                    counted(std::ssize(declared), "parameter"));
    if (std::ranges::any_of(text.parameters, [](const auto& parameter) { return parameter.defaultAt != 0; }))
        pattern.declaration = text;
    if (accept(Tok::Semicolon))
        return;
    const bool isSupplement = pattern.definition.at != 0;
    if (isSupplement && !yieldsTo(unit_.tokens.tokens[pattern.definition.at].site))
        rules_.fail(name.site, "redefinition of '{}'", name.text);
    text.at = position_;
    (isSupplement ? pattern.supplement : pattern.definition) = std::move(text);
    for (const auto& instance : isSupplement ? pattern.classes : decltype(pattern.classes)())
        applySupplement(*instance.second);
    pattern.isUnion = isUnion;
    while (!at(Tok::LeftBrace) && !at(Tok::End))
        take();
    skipBrackets();
    expectSemicolon();
}

void CppParser::declareFunctionTemplate(const TemplateText& text) {
    const Restore inside(scope_, bindArguments(text, {}));
    const auto prefix = parsePrefix();
    const auto declared = parseDeclared(prefix);
    if (!declared.type->is(TypeKind::Function))
        refuse(declared.name.span, "variable templates");
    if (declared.name.convertsTo)
        refuse(declared.name.span, "conversion operators that are templates");
    auto& fresh = templates_.emplace_back(Template{declared.name.text, text});
    auto* function = declareFunction(prefix, declared, &fresh);
    function->pattern->pattern = function;
    if (atWord("requires"))
        refuse(peek().site, "concepts");
    if (!at(Tok::LeftBrace) && !at(Tok::Colon))
        return expectSemicolon();
    function->pattern->definition = text;
    skipBody();
}

/// The `Box` of a declaration such as `void Box<T>::open()`, or null. It takes nothing.
Template* CppParser::templateOfMember() {
    const Restore back(position_, position_);
    const NameScope* inside = nullptr;
    while (!at(Tok::LeftParen) && !at(Tok::Semicolon) && !at(Tok::OperatorWord) && !at(Tok::End)) {
        const auto& token = take();
        if (token.kind != Tok::Identifier)
            continue;
        const auto* entity = inside ? lookup_.inside(*inside, token.text) : lookup_.from(*scope_, token.text);
        inside = entity && at(Tok::ColonColon) ? entity->space : nullptr;
        if (!entity || !entity->classTemplate || !at(Tok::Less))
            continue;
        skipTemplateArguments();
        // Otherwise it is a type inside the template, which starts the declaration.
        const bool namesMember = at(Tok::Tilde, 1) || at(Tok::OperatorWord, 1) || at(Tok::LeftParen, 2) ||
                                 at(Tok::Assign, 2) || at(Tok::Semicolon, 2) || at(Tok::LeftBracket, 2);
        if (at(Tok::ColonColon) && namesMember)
            return entity->classTemplate;
    }
    return nullptr;
}

void CppParser::parseTemplate() {
    accept(Tok::Extern);
    const auto span = take().site;
    if (!at(Tok::Less))
        refuse(span, "explicit instantiation");
    if (scope_->is(Kind::Block))
        rules_.fail(span, "a template cannot stand inside a function; is a '}}' missing above?");
    auto text = parseTemplateParameters();
    if (at(Tok::Template))
        refuse(span, "defining a template's member template outside its class");
    if (at(Tok::Using))
        refuse(span, "alias templates");
    if (atWord("concept") || atWord("requires"))
        refuse(span, "concepts");
    const auto startsClass = [&](std::size_t ahead) {
        return at(Tok::Class, ahead) || at(Tok::Struct, ahead) || at(Tok::Union, ahead);
    };
    if (text.parameters.empty()) {
        const Restore specialising(isSpecialising_, true);
        parseSimpleDeclaration();
    } else if (at(Tok::Friend) && startsClass(1)) {
        skipDeclaration();
    } else if (startsClass(0)) {
        declareClassTemplate(std::move(text));
    } else if (auto* owner = templateOfMember()) {
        owner->members.push_back(std::move(text));
        skipDeclaration();
    } else {
        declareFunctionTemplate(text);
    }
}

TemplateArgument CppParser::parseTemplateArgument() {
    const Restore inside(inTemplateArguments_, true);
    if (startsTypeName())
        return {parseTypeName()};
    return {.value = parseConditional()};
}

TemplateArguments CppParser::parseTemplateArguments() {
    const std::pair<Position, const NameScope*> key(position_, scope_);
    if (const auto known = readArguments_.find(key); known != readArguments_.end()) {
        position_ = known->second.second;
        return known->second.first;
    }
    const Restore deeper(nesting_, nesting_ + maxNesting / 100);
    TemplateArguments arguments;
    take();
    for (bool more = !at(Tok::Greater) && !at(Tok::ShiftRight); more; more = accept(Tok::Comma))
        arguments.push_back(parseTemplateArgument());
    if (!accept(Tok::ShiftRight))
        expect(Tok::Greater);
    readArguments_[key] = {arguments, position_};
    return arguments;
}

/// Fills in the defaults. False if some are still missing, or of the wrong kind.
bool CppParser::completeArguments(const TemplateText& text, TemplateArguments& arguments) {
    if (arguments.size() > text.parameters.size())
        return false;
    arguments.resize(text.parameters.size());
    for (std::size_t at = 0; at < arguments.size(); ++at) {
        const auto& parameter = text.parameters[at];
        auto& argument = arguments[at];
        if (!argument.type && !argument.value && parameter.defaultAt != 0) {
            const Detour detour(*this, parameter.defaultAt, bindArguments(text, arguments));
            argument = parseTemplateArgument();
        }
        if (parameter.valueType ? !argument.value || !argument.value->type->isInteger() : !argument.type)
            return false;
        if (argument.value && argument.value->isConstant()) {
            const auto* type = parameter.valueType->isInteger() ? parameter.valueType : argument.value->type;
            // Other uses share the instance, so it is no one literal's.
            argument.value = rules_.constant(type, rules_.convert(argument.value, type)->bits, {});
        }
    }
    return true;
}

void CppParser::countInstance(const std::string& arguments, Span span) {
    if (++instanceCount_ > maxInstances || arguments.size() > maxSpeltArguments) {
        errorLimit_ = 0;
        rules_.fail(span, "this template keeps making new instances of itself");
    }
}

Class* CppParser::specialise(Template& pattern, TemplateArguments arguments, Span span) {
    if (!completeArguments(pattern.declaration, arguments))
        rules_.fail(span, "these arguments do not suit the parameters of the template '{}'", pattern.name);
    const auto spelt = spell(arguments);
    if (const auto known = pattern.classes.find(spelt); known != pattern.classes.end())
        return known->second;
    countInstance(spelt, span);
    auto* self = addClass(pattern.name, pattern.declaration.scope, span, spelt);
    self->origin = &pattern;
    self->isDependent = std::ranges::any_of(arguments, [&](const auto& each) { return isDependent(each); });
    self->arguments = std::move(arguments);
    return pattern.classes[spelt] = self;
}

void CppParser::instantiate(Class& self) {
    const auto& text = self.origin->definition;
    if (text.at == 0)
        return;
    self.scope->parent = bindArguments(text, self.arguments);
    self.record->isUnion = self.origin->isUnion;
    const Detour detour(*this, text.at, self.scope->parent);
    parseClassBody(self, {});
    applySupplement(self);
}

Overload* CppParser::instantiate(Template& pattern, const TemplateArguments& arguments, Span span) {
    const auto spelt = spell(arguments);
    if (const auto known = pattern.functions.find(spelt); known != pattern.functions.end())
        return known->second;
    countInstance(spelt, span);
    const Detour detour(*this, pattern.declaration.at, bindArguments(pattern.declaration, arguments));
    const auto prefix = parsePrefix();
    auto* function =
        &overloads_.emplace_back(describeFunction(prefix, parseDeclared(prefix), pattern.pattern->home));
    function->origin = &pattern;
    function->isBuiltIn = pattern.pattern->isBuiltIn;
    function->arguments = arguments;
    function->isInline = true;
    return pattern.functions[spelt] = function;
}

void CppParser::findTemplateBody(Overload& function) {
    const auto& text = function.origin->definition;
    if (text.at == 0)
        return;
    const Detour detour(*this, text.at, bindArguments(text, function.arguments));
    parseFunctionEnd(function, parseDeclared(parsePrefix()));
}

/// Gives each instance of a class the members that are defined outside it. False if there were none left.
bool CppParser::readTemplateMembers() {
    bool found = false;
    for (std::size_t at = 0; at < classes_.size() && !diagnostics_.hasErrors(); ++at) {
        auto& self = classes_[at];
        if (!self.origin || !self.isStarted || self.isSpecialised)
            continue;
        while (self.membersRead < self.origin->members.size()) {
            const auto& text = self.origin->members[self.membersRead++];
            found = true;
            const auto read = [&] {
                const Detour detour(*this, text.at, bindArguments(text, self.arguments));
                parseSimpleDeclaration();
            };
            try {
                failures_ ? void(attempt(read)) : read();
            } catch (const Abandoned&) {
                return false;
            }
        }
    }
    return found;
}

} // namespace diorama::c::cpp
