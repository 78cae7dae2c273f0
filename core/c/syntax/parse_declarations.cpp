#include "core/c/allowance.h"
#include "core/c/syntax/constants.h"
#include "core/c/syntax/parser.h"

#include <algorithm>

namespace diorama::c {
namespace {

/// The machine aligns frames to this; a local that asks for more is placed as it is declared.
constexpr std::uint32_t frameAlignment = 8;

/// Whether `later` tells at least as much as a compatible earlier declaration.
bool refines(const Type& later) {
    if (later.is(TypeKind::Function))
        return later.hasPrototype;
    return !later.is(TypeKind::Array) || later.count;
}

} // namespace

void Parser::parseStaticAssert() {
    const auto span = take().site;
    expect(Tok::LeftParen);
    const auto* test = parseIntegerConstant();
    std::string message;
    if (accept(Tok::Comma))
        while (at(Tok::String))
            message += fmt::format(" {}", take().text);
    expect(Tok::RightParen);
    expectSemicolon();
    if (!isTrue(*test))
        diagnostics_.error(span, "static assertion failed{}{}", message.empty() ? "" : ":", message);
}

void Parser::parseDeclaration() {
    if (at(Tok::StaticAssert))
        return parseStaticAssert();
    const Restore outerSizes(pendingSizes_, {});
    const auto specifiers = parseSpecifiers();
    if (!specifiers.type && function_.block && at(Tok::Identifier) && at(Tok::Assign, 1)) {
        const auto& name = take();
        take();
        const auto* value = rules_.rvalue(parseAssignment());
        declareLocal({&name, name.site, value->type}, value);
        return expectSemicolon();
    }
    for (bool more = !at(Tok::Semicolon); more; more = accept(Tok::Comma)) {
        auto declarator = parseDeclarator(specifiers);
        if (!declarator.name)
            failExpecting("a name");
        const bool hasOldStyleList =
            !declarator.nearest.hasPrototype && !declarator.nearest.parameters.empty();
        if (declarator.nearest.kind == TypeKind::Function &&
            (at(Tok::LeftBrace) || (hasOldStyleList && startsType())))
            return parseFunction(specifiers, std::move(declarator));
        declare(specifiers, std::move(declarator));
    }
    expectSemicolon();
}

void Parser::declare(const Specifiers& specifiers, Declarator declarator) {
    for (const auto* size : std::exchange(pendingSizes_, {}))
        add({StmtKind::Evaluate, size->span, size});
    if (specifiers.storage == Tok::Typedef)
        return declareTypedef(declarator);
    if (declarator.type->is(TypeKind::Function)) {
        declareLinked(specifiers, declarator);
        return;
    }
    const bool isExtern = specifiers.storage == Tok::Extern;
    if (function_.block && !isExtern && specifiers.storage != Tok::Static)
        return declareLocal(declarator, nullptr);
    if (declarator.type->variableBytes)
        rules_.fail(declarator.span, "the size of the static array '{}' must be a constant",
                    declarator.name->text);
    const bool isLinked = !function_.block || isExtern;
    auto* symbol = isLinked ? declareLinked(specifiers, declarator)
                            : addStatic(declarator.name->text, declarator.type, declarator.span);
    if (!isLinked)
        bind(*declarator.name, {.symbol = symbol});
    symbol->alignment = std::max(symbol->alignment, declarator.attributes.alignment);
    if (accept(Tok::Assign)) {
        if (symbol->initial)
            rules_.fail(declarator.span, "redefinition of '{}'", symbol->name);
        symbol->span = declarator.span;
        symbol->isDefined = true;
        symbol->yields = declarator.attributes.weak;
        parseStaticInitialiser(symbol);
    } else if (!isExtern && !symbol->isDefined) {
        symbol->span = declarator.span;
        symbol->isDefined = true;
        symbol->yields = true;
    }
}

void Parser::bind(const Token& name, const Meaning& meaning) {
    Allowance::spendBytes(meaning.symbol ? sizeof(Symbol) : 0);
    const auto& old = names_.find(name.name);
    const bool repeats = (meaning.symbol && old.symbol == meaning.symbol) ||
                         (meaning.alias && old.alias && compatible(*meaning.alias, *old.alias));
    if (names_.isInCurrent(name.name) && !repeats) {
        auto& error = diagnostics_.error(name.site, "redefinition of '{}'", name.text);
        if (old.symbol)
            error.notes.push_back({old.symbol->span, "the earlier one is here"});
    }
    names_.bind(name.name, meaning);
}

void Parser::declareTypedef(const Declarator& declarator) {
    auto* alias = types_.add(*declarator.type);
    alias->name = declarator.name->text;
    if (declarator.attributes.alignment != 0)
        alias->ownAlignment = declarator.attributes.alignment;
    bind(*declarator.name, {.alias = alias});
    if (names_.atFileScope())
        unit_.namedTypes.emplace_back(declarator.name->text, alias);
}

Symbol* Parser::declareLinked(const Specifiers& specifiers, const Declarator& declarator) {
    const auto& name = *declarator.name;
    auto*& symbol = linked_[name.name];
    if (!symbol) {
        const bool isStatic = specifiers.storage == Tok::Static;
        symbol = &unit_.symbols.emplace_back(
            Symbol{.name = name.text,
                   .type = declarator.type,
                   .span = name.site,
                   .key = isStatic ? fmt::format("{}:{}", unit_.tokens.files.front().path(), name.text)
                                   : std::string(name.text),
                   .linkage = isStatic ? Linkage::Internal : Linkage::External});
        Allowance::spendBytes(symbol->key.size());
        unit_.globals.push_back(symbol);
    } else if (!compatible(*symbol->type, *declarator.type)) {
        // Calls that came before any declaration passed what they had, so only the result could be wrong.
        const bool isHarmless = symbol->isImplicit && declarator.type->is(TypeKind::Function) &&
                                declarator.type->base->is(TypeKind::Void) && !declarator.type->isVariadic;
        if (!isHarmless) {
            diagnostics_
                .error(name.site, "conflicting types for '{}': '{}' here, but '{}' before", name.text,
                       describe(*declarator.type), describe(*symbol->type))
                .notes.push_back({symbol->span, symbol->isImplicit
                                                    ? "it is called here, before it is declared"
                                                    : "the earlier declaration is here"});
            throw Abandoned{};
        }
        symbol->type = declarator.type;
    } else if (refines(*declarator.type)) {
        symbol->type = declarator.type;
    }
    symbol->isImplicit = false;
    bind(name, {.symbol = symbol});
    return symbol;
}

Symbol* Parser::addStatic(std::string_view name, const Type* type, Span span) {
    auto key = fmt::format("{}:{}.{}", unit_.tokens.files.front().path(),
                           function_.symbol ? function_.symbol->name : "", name);
    key += fmt::format("#{}", keyCounts_[key]++);
    Allowance::spendBytes(sizeof(Symbol) + 2 * key.size());
    auto* symbol = &unit_.symbols.emplace_back(Symbol{name, type, span, std::move(key)});
    unit_.globals.push_back(symbol);
    return symbol;
}

void Parser::parseStaticInitialiser(Symbol* symbol) {
    const Restore noLocals(sizeLocals_, nullptr);
    parseInitialiser(symbol);
    for (const auto& part : *symbol->initial) {
        if (part.type->is(TypeKind::Array))
            continue;
        const auto value = staticValue(*part.value);
        if ((!value || (value->symbol && part.bitField)) && diagnostics_.errorCount() <= errorLimit_)
            diagnostics_.error(part.value->span, "a static object's initial value must be a constant");
    }
}

void Parser::requireComplete(const Symbol& symbol) {
    if (!symbol.type->isComplete())
        rules_.fail(symbol.span, "'{}' has the incomplete type '{}'", symbol.name, describe(*symbol.type));
}

void Parser::allocateAtRunTime(Symbol* symbol) {
    const auto span = symbol->span;
    const auto* word = types_.word(false);
    if (auto*& saved = function_.block->savedStack; !saved) {
        saved = rules_.temporary(word);
        function_.block->locals.push_back(saved);
        function_.savedStacks.push_back(saved);
        add({.kind = StmtKind::SaveStack, .span = span, .symbol = saved});
    }
    const auto* slack = rules_.constant(word, symbol->alignment - 1, span);
    const auto* bytes = rules_.binary(Operator::Add, rules_.sizeOf(symbol->type, span), slack, span);
    const auto* start = rules_.make({ExprKind::Allocate, word, span, bytes});
    const auto* address = rules_.binary(Operator::And, rules_.binary(Operator::Add, start, slack, span),
                                        rules_.complement(slack, span), span);
    symbol->isIndirect = true;
    add({.kind = StmtKind::Declare, .span = span, .value = address, .symbol = symbol});
}

void Parser::declareLocal(const Declarator& declarator, const Expr* inferredFrom) {
    auto* symbol =
        &unit_.symbols.emplace_back(Symbol{declarator.name->text, declarator.type, declarator.span});
    bind(*declarator.name, {.symbol = symbol});
    if (inferredFrom) {
        symbol->initial = {{.type = symbol->type, .value = inferredFrom}};
    } else if (accept(Tok::Assign)) {
        if (symbol->type->variableBytes)
            rules_.fail(symbol->span, "an array of variable size cannot be initialised");
        parseInitialiser(symbol);
    }
    requireComplete(*symbol);
    function_.block->locals.push_back(symbol);
    symbol->alignment = std::max(symbol->type->alignment(), declarator.attributes.alignment);
    if (symbol->type->variableBytes || symbol->alignment > frameAlignment)
        allocateAtRunTime(symbol);
    else if (symbol->initial)
        add({.kind = StmtKind::Declare, .span = symbol->span, .symbol = symbol});
}

void Parser::parseOldStyleParameters(const Derivation& function) {
    while (!at(Tok::LeftBrace)) {
        const auto specifiers = parseSpecifiers();
        do {
            const auto declarator = parseDeclarator(specifiers);
            Allowance::spendSteps(function.parameters.size() / 16);
            const auto named = std::ranges::find_if(function.parameters, [&](const Parameter& parameter) {
                return declarator.name && parameter.name && parameter.name->name == declarator.name->name;
            });
            if (named == function.parameters.end())
                rules_.fail(declarator.span, "this is not one of the function's parameters");
            named->symbol->type = parameterType(declarator.type);
        } while (accept(Tok::Comma));
        expect(Tok::Semicolon);
    }
}

void Parser::bindParameters(const Derivation& function) {
    const bool callersConvert = function_.symbol->type->hasPrototype;
    for (const auto& [name, symbol] : function.parameters) {
        requireComplete(*symbol);
        if (name)
            names_.bind(name->name, {.symbol = symbol});
        if (callersConvert) {
            function_.body->parameters.push_back(symbol);
            continue;
        }
        // With no prototype, the argument arrives promoted.
        auto* passed = rules_.temporary(rules_.promoteArgument(rules_.variable(symbol, symbol->span))->type);
        function_.body->parameters.push_back(passed);
        function_.block->locals.push_back(symbol);
        const auto* value = rules_.convert(rules_.variable(passed, symbol->span), symbol->type);
        symbol->initial = {{.type = symbol->type, .value = value}};
        add({.kind = StmtKind::Declare, .span = symbol->span, .symbol = symbol});
    }
    for (const auto* size : function.sizes) {
        function_.block->locals.push_back(size->a->symbol);
        add({StmtKind::Evaluate, size->span, size});
    }
    if (function.isVariadic)
        function_.body->variadicArguments = rules_.temporary(types_.pointerTo(types_.plainChar()));
}

void Parser::parseFunction(const Specifiers& specifiers, Declarator declarator) {
    if (function_.block)
        rules_.fail(declarator.span, "a function cannot be defined inside another; is a '}}' missing above?");
    parseOldStyleParameters(declarator.nearest);
    auto* symbol = declareLinked(specifiers, declarator);
    if (symbol->isDefined) {
        diagnostics_.error(declarator.span, "redefinition of '{}'", symbol->name)
            .notes.push_back({symbol->span, "the earlier one is here"});
        throw Abandoned{};
    }
    if (symbol->type->hasPrototype && symbol->type->parameters.size() != declarator.nearest.parameters.size())
        rules_.fail(declarator.span, "the parameters of '{}' do not match its prototype", symbol->name);
    if (const auto& result = *symbol->type->base; result.is(TypeKind::Record) && !result.isComplete())
        rules_.fail(declarator.span, "'{}' returns the incomplete type '{}'", symbol->name, describe(result));
    auto* body = &unit_.bodies.emplace_back();
    symbol->isDefined = true;
    symbol->yields = specifiers.isInline || declarator.attributes.weak;
    symbol->span = declarator.span;
    symbol->body = body;

    const Restore state(function_, {.symbol = symbol, .body = body});
    body->block = std::move(*inBlock([&] {
        bindParameters(declarator.nearest);
        parseBlockItems();
    }));
    body->end = unit_.tokens.tokens[position_ - 1].site;
    reportMissingLabels();
}

} // namespace diorama::c
