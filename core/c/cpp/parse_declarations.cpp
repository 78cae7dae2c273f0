// Declarations at every scope: namespaces, `using`, aliases, and which kind of thing a declarator declares.
#include "core/c/cpp/parser.h"

#include <algorithm>

namespace diorama::c::cpp {

/// Those of a namespace or a class, up to its closing brace.
void CppParser::parseDeclarations() {
    const auto nesting = nest();
    if (failures_)
        return parseDeclarationsTolerantly();
    while (!at(Tok::RightBrace) && !at(Tok::End)) {
        const auto start = position_;
        try {
            parseMemberOrDeclaration();
        } catch (const Abandoned&) {
            recover(start);
        }
        if (scope_->is(Kind::Namespace))
            defineWanted(false);
    }
}

void CppParser::parseMemberOrDeclaration() {
    if (scope_->owner && at(Tok::Access)) {
        take();
        expect(Tok::Colon);
    } else if (at(Tok::Asm)) {
        refuse(peek().site, "assembly outside a function");
    } else if (!accept(Tok::Semicolon)) {
        parseDeclaration();
    }
}

void CppParser::parseDeclaration() {
    if (at(Tok::StaticAssert))
        parseStaticAssert();
    else if (at(Tok::Namespace) || (at(Tok::Inline) && at(Tok::Namespace, 1)))
        parseNamespace();
    else if (at(Tok::Using))
        parseUsing();
    else if (at(Tok::Template) || (at(Tok::Extern) && at(Tok::Template, 1)))
        parseTemplate();
    else if (at(Tok::Extern) && at(Tok::String, 1))
        parseLinkage();
    else
        parseSimpleDeclaration();
}

void CppParser::parseNamespace() {
    const bool isInline = accept(Tok::Inline);
    const auto span = take().site;
    if (at(Tok::Identifier) && at(Tok::Assign, 1)) {
        const auto& alias = take();
        take();
        scope_->names[alias.text].space = scopeNamedBy(parseName());
        return expectSemicolon();
    }
    if (!scope_->is(Kind::Namespace))
        rules_.fail(span, "a namespace cannot stand here; is a '}}' missing above?");
    const Restore outer(scope_, scope_);
    do {
        const auto name = at(Tok::LeftBrace) ? "" : expect(Tok::Identifier).text;
        auto*& space = scope_->names[name].space;
        if (!space) {
            space = addScope(Kind::Namespace, scope_, name);
            if (name.empty() && !std::exchange(space->isInternal, true))
                space->linkPrefix =
                    fmt::format("{}:{}", unit_.tokens.files.front().path(), space->linkPrefix);
            if (name.empty() || isInline)
                scope_->usedNamespaces.push_back(space);
        }
        scope_ = space;
    } while (accept(Tok::ColonColon));
    expect(Tok::LeftBrace);
    parseDeclarations();
    expect(Tok::RightBrace);
}

void CppParser::parseLinkage() {
    const auto nesting = nest();
    const Restore linkage(inCLinkage_, peek(1).text == "\"C\"");
    if (!at(Tok::LeftBrace, 2)) {
        // What follows is then `extern` too.
        auto& language = unit_.tokens.tokens[++position_];
        language.kind = Tok::Extern;
        return parseDeclaration();
    }
    position_ += 3;
    parseDeclarations();
    expect(Tok::RightBrace);
}

void CppParser::parseUsing() {
    const auto span = take().site;
    if (accept(Tok::Namespace)) {
        // The C library's names are all that `std` holds, and it exists only once a header has named them.
        const auto name = parseName();
        if (name.entity || name.text != "std")
            scope_->usedNamespaces.push_back(scopeNamedBy(name));
        return expectSemicolon();
    }
    accept(Tok::Typename);
    const auto name = parseName();
    if (accept(Tok::Assign)) {
        declareAlias(name, parseTypeName());
        return expectSemicolon();
    }
    if (name.qualifier && name.qualifier->owner && name.text == name.qualifier->owner->name)
        refuse(span, "inheriting constructors");
    if (!name.entity)
        failUndeclared(name);
    auto& entity = scope_->names[name.text];
    auto overloads = entity.overloads;
    for (auto* function : name.entity->overloads)
        if (std::ranges::none_of(overloads, [&](const auto* own) { return sameParameters(*own, *function); }))
            overloads.push_back(function);
    entity = *name.entity;
    entity.overloads = std::move(overloads);
    expectSemicolon();
}

void CppParser::declareAlias(const Name& name, const Type* type) {
    auto& entity = declareName(name);
    if (entity.type && !sameType(*entity.type, *type))
        rules_.fail(name.span, "'{}' already names the type '{}'", name.text, spell(*entity.type));
    // Other units know "typedef struct {...} Vec" by that name.
    if (auto* self = classOf(*type); self && self->name.empty()) {
        self->name = name.text;
        self->record->tag = name.text;
        self->record->linkName = scope_->linkPrefix + self->record->tag;
    }
    auto* alias = types_.add(*type);
    alias->name = name.text;
    entity.type = alias;
    if (scope_ == global_)
        unit_.namedTypes.emplace_back(name.text, alias);
}

void CppParser::parseSimpleDeclaration() {
    const auto span = peek().site;
    if (atWord("concept") || atWord("requires"))
        if (!lookup_.from(*scope_, peek().text))
            refuse(span, "concepts");
    auto prefix = parsePrefix();
    // In "typedef struct {...} Vec, *VecPtr", the second must point to the built-in Vec.
    if (failures_ && prefix.storage == Tok::Typedef && prefix.type && prefix.type->record &&
        at(Tok::Identifier))
        if (const auto known = scope_->names.find(peek().text); known != scope_->names.end())
            if (const auto* type = known->second.type; type && type->record && yieldsTo(type->record->span))
                prefix.type = type;
    if (prefix.type && at(Tok::Semicolon)) {
        if (const auto* self = classOf(*prefix.type); self && self->name.empty())
            addAnonymousMember(prefix.type, span);
        take();
        return;
    }
    if (prefix.type && prefix.type->record == autoType_->record && at(Tok::LeftBracket, at(Tok::Amp) ? 1 : 0))
        refuse(span, "structured bindings");
    auto* self = declaringScope()->owner;
    do {
        auto declared = parseDeclared(prefix, !self && prefix.storage != Tok::Typedef);
        if (!declared.name.token && !(self && at(Tok::Colon)))
            failExpecting("a name");
        if (prefix.storage == Tok::Typedef) {
            declareAlias(declared.name, declared.type);
        } else if (declared.type->is(TypeKind::Function)) {
            if (parseFunctionEnd(*declareFunction(prefix, declared), declared))
                return;
        } else if (self && prefix.storage != Tok::Static) {
            declareField(*self, prefix, std::move(declared));
        } else {
            declareVariable(prefix, std::move(declared));
        }
    } while (accept(Tok::Comma));
    expectSemicolon();
}

} // namespace diorama::c::cpp
