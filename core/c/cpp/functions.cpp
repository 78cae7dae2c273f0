// Declaring functions, and reading their bodies. Templates, and the inline functions of built-in headers and
// a checkout's, are read only if something uses them.
#include "core/c/cpp/parser.h"

#include <algorithm>

namespace diorama::c::cpp {
namespace {

bool isInTemplate(const NameScope* scope) {
    return scope && (scope->is(NameScope::Kind::TemplateParameters) || isInTemplate(scope->parent));
}

bool isInCLibrary(Span span) {
    return span.file && span.file.isBuiltIn() && span.file.path().starts_with(":/c/include/");
}

bool takesOnlyItsClass(const Overload& function) {
    return function.parameters.size() == 1 &&
           withoutReference(function.parameters[0].type)->record == function.owner()->record;
}

/// Empty if it has none, or is an ordinary function.
std::string_view faultOfSpecialMember(const Overload& function, bool isVirtual) {
    const bool constructs = function.name == constructorName;
    if (!constructs && function.name != destructorName && function.name != conversionName &&
        function.name != "operator=")
        return {};
    if (!function.hasThis())
        return "this must be a member of a class, and not static; is there a '}' too many above?";
    if (constructs && isVirtual)
        return "a constructor cannot be virtual";
    if (constructs && takesOnlyItsClass(function) && !function.parameters[0].type->isReference())
        return "a copy constructor must take a reference";
    if (!constructs && function.parameters.size() != (function.name == "operator=" ? 1 : 0))
        return "this member has the wrong number of parameters";
    return {};
}

} // namespace

const Type* CppParser::functionType(const Type* result, std::vector<const Type*> parameters) {
    return types_.add({.kind = TypeKind::Function,
                       .base = result,
                       .parameters = std::move(parameters),
                       .hasPrototype = true});
}

const Type* CppParser::typeOf(const Overload& function) {
    Type type{.kind = TypeKind::Function,
              .base = function.result,
              .hasPrototype = true,
              .isVariadic = function.isVariadic};
    if (function.hasThis())
        type.parameters.push_back(
            types_.pointerTo(types_.qualified(function.owner()->type, {.isConst = function.isConst})));
    for (const auto& parameter : function.parameters)
        type.parameters.push_back(parameter.type);
    return types_.add(std::move(type));
}

NameScope* CppParser::homeOf(const Prefix& prefix, const Declared& declared) const {
    if (declared.name.qualifier)
        return declared.name.qualifier;
    auto* scope = declaringScope();
    return prefix.isFriend || scope->is(Kind::Block) ? enclosingNamespace(scope) : scope;
}

Overload CppParser::describeFunction(const Prefix& prefix, const Declared& declared, NameScope* home) {
    const auto& name = declared.name;
    const auto* result = declared.type->base;
    for (const auto* part = result; part; part = part->base)
        if (part->record == autoType_->record)
            refuse(name.span, "deduced return types");
    const bool allocates = name.text.starts_with("operator new") || name.text.starts_with("operator delete");
    const bool isInline = prefix.isInline || prefix.isConstexpr || declared.attributes.weak;
    const bool isFromC = inCLinkage_ || (isInCLibrary(name.span) && !isInline && !allocates) ||
                         (home == global_ && name.text == "main");
    return {.name = name.text,
            .span = name.span,
            .home = home,
            .result = result,
            .parameters = declared.parameters,
            .isVariadic = declared.type->isVariadic,
            .isConst = declared.type->qualifiers.isConst,
            .isStatic = prefix.storage == Tok::Static || (allocates && home->owner),
            .isInline = isInline,
            .isExplicit = prefix.isExplicit,
            .hasCLinkage = isFromC && !home->owner && !scope_->is(Kind::TemplateParameters),
            .isBuiltIn = name.span.file && name.span.file.isBuiltIn()};
}

Overload* CppParser::declareFunction(const Prefix& prefix, const Declared& declared, Template* pattern) {
    const auto& name = declared.name;
    auto* home = homeOf(prefix, declared);
    auto fresh = describeFunction(prefix, declared, home);
    if (const auto fault = faultOfSpecialMember(fresh, prefix.isVirtual); !fault.empty())
        rules_.fail(name.span, "{}", fault);
    if (auto* overruled = overrule(fresh, prefix, name, pattern))
        return overruled;
    auto& entity = home->names[name.text];
    if (entity.variable || entity.fieldOf || entity.constant)
        rules_.fail(name.span, "redefinition of '{}'", name.text);
    auto& overloads = entity.overloads;
    const bool namesInstance = !pattern && (isSpecialising_ || name.arguments);
    for (auto* known : overloads) {
        if (namesInstance && known->pattern)
            known = deduce(*known->pattern, name, declared.type->parameters);
        if (!known || known->home != home || !known->pattern != !pattern || !sameParameters(*known, fresh))
            continue;
        if (pattern &&
            (!sameType(*known->result, *fresh.result) ||
             known->pattern->declaration.parameters.size() != pattern->declaration.parameters.size()))
            continue;
        if (!sameType(*known->result, *fresh.result))
            rules_.fail(name.span, "'{}' returns '{}' here, but '{}' before", nameOf(*known),
                        describe(*fresh.result), describe(*known->result));
        known->isInline = known->isInline || fresh.isInline;
        for (std::size_t at = 0; at < fresh.parameters.size(); ++at)
            if (fresh.parameters[at].defaultAt != 0 && !pattern)
                known->parameters[at] = fresh.parameters[at];
        return known;
    }
    if (name.qualifier || namesInstance)
        rules_.fail(name.span, "'{}{}' matches no earlier declaration", home->prefix, signatureOf(fresh));
    std::erase_if(overloads, [&](const Overload* inherited) {
        return inherited->home != home && sameParameters(*inherited, fresh);
    });
    auto* function = overloads.emplace_back(&overloads_.emplace_back(std::move(fresh)));
    function->pattern = pattern;
    if (function->hasThis() && !pattern)
        assignSlot(*function, prefix.isVirtual);
    return function;
}

bool CppParser::parseFunctionEnd(Overload& function, const Declared& declared) {
    if (function.isOverruled) {
        while (!at(Tok::LeftBrace) && !at(Tok::Colon) && !at(Tok::Semicolon) && !at(Tok::Comma) &&
               !at(Tok::End))
            take();
        return (at(Tok::LeftBrace) || at(Tok::Colon)) && (skipBody(), true);
    }
    for (; atWord("override") || atWord("final"); take())
        if (const auto* base = function.owner() ? function.owner()->base : nullptr;
            atWord("override") && !(function.slot && base && *function.slot < base->virtuals.size()))
            diagnostics_.error(peek().site, "'{}' overrides no virtual function", signatureOf(function));
    refuseKeyword();
    if (atWord("requires"))
        refuse(peek().site, "concepts");
    if (accept(Tok::Assign)) {
        if (!at(Tok::Delete) && !at(Tok::Default) && (peek().text != "0" || !function.slot))
            failExpecting("'default', 'delete' or, for a virtual function, '0'");
        const auto kind = take().kind;
        function.isPure = kind == Tok::Number;
        function.isDeleted = kind == Tok::Delete;
        function.isDefaulted = kind == Tok::Default;
        const bool isSpecial = function.name == constructorName || function.name == destructorName ||
                               function.name == "operator=";
        if (function.isDefaulted &&
            !(isSpecial && (function.parameters.empty() || takesOnlyItsClass(function)))) {
            function.isDefaulted = false;
            refuse(function.span, "defaulted comparisons, or '= default' on an ordinary function");
        }
        if (function.isDefaulted && declared.name.qualifier)
            symbolOf(function);
        return false;
    }
    if (!at(Tok::LeftBrace) && !at(Tok::Colon))
        return false;
    if (declaringScope()->is(Kind::Block))
        rules_.fail(declared.name.span,
                    "a function cannot be defined inside another; is a '}}' missing above?");
    const auto bodyAt = position_;
    skipBody();
    const bool isFromTemplate = isInTemplate(declared.scope) && !isSpecialising_;
    if (function.bodyAt != 0 && !isSpecialising_) {
        // A template's member gives way to its specialisation.
        if (!isFromTemplate)
            diagnostics_.error(declared.name.span, "redefinition of '{}'", nameOf(function))
                .notes.push_back({function.span, "the earlier one is here"});
        return true;
    }
    function.bodyAt = bodyAt;
    function.bodyScope = declared.scope;
    function.span = declared.name.span;
    function.isInline = function.isInline || scope_->owner || isFromTemplate;
    for (std::size_t at = 0; at < function.parameters.size(); ++at)
        function.parameters[at].name = declared.parameters[at].name;
    const bool isInHeader =
        failures_ ? function.span.file != unit_.tokens.files.front() : function.span.file.isBuiltIn();
    const bool waitsForUse = isInHeader && (function.isInline || (function.isStatic && !function.owner()));
    if (function.symbol)
        wanted_.push_back(&function);
    else if (!isFromTemplate && !waitsForUse)
        symbolOf(function);
    return true;
}

Symbol* CppParser::symbolOf(Overload& function) {
    if (function.symbol)
        return function.symbol;
    const bool isPrivate = function.isStatic && !function.owner();
    auto key =
        function.hasCLinkage ? std::string(function.name) : function.home->linkPrefix + signatureOf(function);
    if (isPrivate)
        key = fmt::format("{}:{}", unit_.tokens.files.front().path(), key);
    function.symbol = addGlobal(keep(nameOf(function)), typeOf(function), function.span, std::move(key));
    function.symbol->linkage = isPrivate || function.home->isInternal ? Linkage::Internal : Linkage::External;
    // The host calls what a library gives C's linkage.
    function.symbol->isKept = function.hasCLinkage && !function.isInline && !isPrivate;
    wanted_.push_back(&function);
    return function.symbol;
}

void CppParser::defineWanted(bool includesTemplates) {
    if (includesTemplates)
        wanted_.insert(wanted_.end(), postponed_.begin(), postponed_.end());
    if (includesTemplates)
        postponed_.clear();
    for (std::size_t next = 0; next < wanted_.size() && diagnostics_.errorCount() < errorLimit_; ++next) {
        auto& function = *wanted_[next];
        if (!includesTemplates && (function.origin || isInTemplate(function.home))) {
            postponed_.push_back(&function);
            continue;
        }
        const auto define = [&] {
            if (function.origin && function.bodyAt == 0)
                findTemplateBody(function);
            if (!function.symbol->body && (function.bodyAt != 0 || function.isDefaulted))
                defineFunction(function);
        };
        try {
            if (!failures_)
                define();
            else if (const auto error = attempt(define))
                loseDefinition(*function.symbol, *error);
        } catch (const Abandoned&) {
            // It is reported, and nothing else depends on a body.
        }
    }
    wanted_.clear();
}

void CppParser::buildBody(Symbol* symbol, const std::function<void(const Values&)>& contents) {
    auto* body = &unit_.bodies.emplace_back();
    symbol->body = body;
    symbol->isDefined = true;
    body->end = symbol->span;
    const Restore state(function_, {.symbol = symbol, .body = body});
    const Restore ownTemporaries(temporaries_, {});
    const Restore noObject(this_, nullptr);
    const auto& type = *symbol->type;
    if (isClass(*type.base)) {
        requireCompleteType(*type.base, symbol->span);
        body->resultAddress = rules_.temporary(types_.pointerTo(types_.unqualified(type.base)));
    }
    if (type.isVariadic)
        body->variadicArguments = rules_.temporary(types_.pointerTo(types_.plainChar()));
    Values parameters;
    for (const auto* parameterType : type.parameters) {
        requireCompleteType(*parameterType, symbol->span);
        auto* parameter = body->parameters.emplace_back(rules_.temporary(parameterType));
        parameter->isIndirect = isClass(*parameterType) && classOf(*parameterType)->staysInPlace();
        parameters.push_back(rules_.variable(parameter, symbol->span));
    }
    body->block = std::move(*inBlock([&] { contents(parameters); }));
    reportMissingLabels();
}

Symbol* CppParser::helper(const std::string& key, const Type* type, Span span,
                          const std::function<void(const Values&)>& contents) {
    auto*& symbol = helpers_[key];
    if (!symbol) {
        symbol = addGlobal(keep(key), type, span, key);
        symbol->yields = true;
        buildBody(symbol, contents);
    }
    return symbol;
}

void CppParser::defineFunction(Overload& function) {
    const Detour detour(*this, function.isDefaulted ? position_ : function.bodyAt,
                        function.isDefaulted ? function.home : function.bodyScope);
    const Restore linkage(inCLinkage_, false);
    auto* symbol = function.symbol;
    symbol->span = function.span;
    symbol->yields = function.isInline || function.isDefaulted;
    buildBody(symbol, [&](const Values& parameters) {
        const std::size_t first = function.hasThis() ? 1 : 0;
        if (function.hasThis()) {
            this_ = parameters[0];
            this_->symbol->name = "this";
        }
        for (std::size_t at = 0; at < function.parameters.size(); ++at) {
            if (const auto* name = function.parameters[at].name) {
                parameters[first + at]->symbol->name = name->text;
                declareName({name, name->text, name->site}).variable = parameters[first + at]->symbol;
            }
        }
        const auto* original = function.isDefaulted && parameters.size() > 1 ? named(parameters[1]) : nullptr;
        if (function.name == constructorName)
            constructParts(function, original);
        else if (function.name == destructorName)
            prepareDestruction(*function.owner());
        else if (original)
            assignParts(*function.owner(), original);
        if (function.isDefaulted) {
            // There is no closing brace to put this at.
            destroyObjects(0, function.span);
            function_.liveObjects.clear();
            return;
        }
        parseBlockItems();
        function_.body->end = unit_.tokens.tokens[position_ - 1].site;
    });
}

} // namespace diorama::c::cpp
