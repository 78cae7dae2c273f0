#include "core/c/cpp/parser.h"

#include "core/c/allowance.h"
#include "core/c/cpp/tokens.h"

namespace diorama::c::cpp {
namespace {

Unit& adapted(Unit& unit) {
    adaptTokens(unit.tokens);
    return unit;
}

const Type* renamed(Types& types, const Type* type, const char* name, PointerKind kind = PointerKind::Plain) {
    auto* copy = types.add(*type);
    copy->name = name;
    copy->pointerKind = kind;
    return copy;
}

bool opensBracket(Tok kind) {
    return kind == Tok::LeftParen || kind == Tok::LeftBracket || kind == Tok::LeftBrace;
}

bool closesBracket(Tok kind) {
    return kind == Tok::RightParen || kind == Tok::RightBracket || kind == Tok::RightBrace;
}

} // namespace

CppParser::CppParser(Unit& unit, Types& types, const std::vector<std::string>& factoryBases,
                     Diagnostics& diagnostics)
    : Parser(adapted(unit), types, true, diagnostics), factoryBases_(factoryBases),
      bool_(renamed(types, types.arithmetic(Rank::Bool), "bool")),
      nullType_(renamed(types, types.pointerTo(types.voidType()), "nullptr_t", PointerKind::Null)),
      listType_(renamed(types, types.voidType(), "{...}")),
      pendingType_(renamed(types, types.voidType(), "a function that is not called")) {
    global_ = scope_ = &scopes_.emplace_back(NameScope{Kind::Namespace});
    auto* deduced = addClass("auto", global_, {});
    auto* unknown = addClass("?", global_, {});
    deduced->isDependent = unknown->isDependent = true;
    deduced->placeholder = 0;
    autoType_ = deduced->type;
    unknownType_ = unknown->type;
    global_->names["__builtin_va_list"].type = types.pointerTo(types.plainChar());
}

void CppParser::parseUnit() {
    const auto file = unit_.tokens.files.front();
    auto* symbol = addGlobal("the construction of static objects", functionType(types_.voidType(), {}),
                             {file}, fmt::format("{}:{{statics}}", file.path()));
    auto* body = &unit_.bodies.emplace_back();
    symbol->body = body;
    symbol->isDefined = true;
    unit_.initialiser = symbol;
    function_ = startup_ = {.symbol = symbol, .body = body, .block = &body->block};
    for (parseDeclarations(); !at(Tok::End); parseDeclarations())
        (failures_ ? *reported_ : diagnostics_).error(take().site, "this '}}' closes nothing");
    if (diagnostics_.hasErrors())
        return;
    readTemplateMembers();
    addFactories();
    do
        defineWanted(true);
    while (readTemplateMembers());
}

void CppParser::enterScope() {
    Allowance::spendBytes(sizeof(NameScope));
    scope_ = &scopes_.emplace_back(NameScope{Kind::Block, scope_});
}

void CppParser::leaveScope() {
    scope_ = scope_->parent;
}

NameScope* CppParser::addScope(Kind kind, NameScope* parent, std::string_view name) {
    auto* scope = &scopes_.emplace_back(NameScope{kind, parent});
    scope->isInternal = parent->isInternal;
    scope->prefix = parent->prefix;
    scope->linkPrefix = parent->linkPrefix;
    if (parent->is(Kind::Block)) {
        const auto place = fmt::format("{}::{}", function_.symbol->key, name);
        scope->linkPrefix = fmt::format("{}#{}::", function_.symbol->key, keyCounts_[place]++);
    }
    if (!name.empty()) {
        scope->prefix += fmt::format("{}::", name);
        scope->linkPrefix += fmt::format("{}::", name);
    }
    Allowance::spendBytes(sizeof(NameScope) + 4 * (scope->prefix.size() + scope->linkPrefix.size()));
    return scope;
}

NameScope* CppParser::declaringScope() const {
    auto* scope = scope_;
    while (scope->is(Kind::TemplateParameters))
        scope = scope->parent;
    return scope;
}

Entity& CppParser::declareName(const Name& name) {
    Allowance::spendBytes(2 * sizeof(Entity));
    auto& entity = declaringScope()->names[name.text];
    if (entity.isValue() || entity.space || entity.classTemplate)
        rules_.fail(name.span, "redefinition of '{}'", name.text);
    return entity;
}

std::string_view CppParser::keep(std::string text) {
    // A symbol comes with it.
    Allowance::spendBytes(sizeof(Symbol) + 2 * text.size());
    return unit_.names.emplace_back(std::move(text));
}

void CppParser::skipBrackets() {
    const auto& first = peek();
    int depth = 0;
    do {
        if (at(Tok::End)) {
            if (std::exchange(errorLimit_, 0) == 0)
                throw Abandoned{};
            rules_.fail(first.site, "this '{}' is never closed", first.text);
        }
        // Only its own kind counts, so that a missing ')' in a body is reported on its line.
        const auto kind = take().kind;
        depth += static_cast<int>(kind == first.kind) -
                 static_cast<int>(static_cast<int>(kind) == static_cast<int>(first.kind) + 1);
    } while (depth > 0);
}

void CppParser::skipTemplateArguments() {
    int depth = 0;
    do {
        if (at(Tok::End) || at(Tok::Semicolon))
            failExpecting("'>'");
        depth += static_cast<int>(at(Tok::Less)) - static_cast<int>(at(Tok::Greater) || at(Tok::ShiftRight));
        opensBracket(peek().kind) ? skipBrackets() : void(take());
    } while (depth > 0);
}

/// Up to the comma, semicolon or bracket that ends it.
void CppParser::skipInitialValue() {
    while (!at(Tok::End) && !at(Tok::Comma) && !at(Tok::Semicolon) && !closesBracket(peek().kind)) {
        if (opensBracket(peek().kind)) {
            skipBrackets();
            continue;
        }
        const auto& token = take();
        if (token.kind != Tok::Identifier || !at(Tok::Less))
            continue;
        const auto* entity = lookup_.from(*scope_, token.text);
        if (!entity || entity->classTemplate || entity->isType() || !entity->overloads.empty()) {
            // A member that is declared further down may be compared, so the list must really close.
            std::size_t ahead = 1;
            while (!at(Tok::Greater, ahead) && !at(Tok::Semicolon, ahead) && !at(Tok::Assign, ahead) &&
                   !closesBracket(peek(ahead).kind) && !at(Tok::End, ahead))
                ++ahead;
            Allowance::spendSteps(ahead);
            if (at(Tok::Greater, ahead))
                skipTemplateArguments();
        }
    }
}

/// With a constructor's initialisers.
void CppParser::skipBody() {
    for (bool more = accept(Tok::Colon); more; more = accept(Tok::Comma)) {
        while (!at(Tok::LeftParen) && !at(Tok::LeftBrace)) {
            if (!at(Tok::Identifier) && !at(Tok::ColonColon) && !at(Tok::Less))
                failExpecting("a member and its initial value");
            at(Tok::Less) ? skipTemplateArguments() : void(take());
        }
        skipBrackets();
    }
    if (!at(Tok::LeftBrace))
        failExpecting("'{'");
    skipBrackets();
}

void CppParser::refuse(Span span, std::string_view feature) {
    rules_.fail(span, "the preview's C++ does not support {}", feature);
}

void CppParser::refuseKeyword() {
    if (at(Tok::Refused))
        refuse(peek().site, refusedFeature(peek()));
}

} // namespace diorama::c::cpp
