// Local and static variables. What is constant in a static one becomes data, and the rest code.
#include "core/c/cpp/parser.h"
#include "core/c/syntax/constants.h"

namespace diorama::c::cpp {

CppParser::Initialiser CppParser::parseInitialValue(Span span) {
    if (accept(Tok::Assign))
        return {Initialiser::Style::Copy, {parseAssignment()}, span};
    if (at(Tok::LeftParen))
        return {Initialiser::Style::Direct, parseValues(), span};
    if (at(Tok::LeftBrace))
        return {Initialiser::Style::Direct, {parseBraces()}, span};
    return {.span = span};
}

const Type* CppParser::deduceAuto(const Type* declared, const Initialiser& initialiser) {
    const auto* value = initialiser.values.size() == 1 ? initialiser.values[0] : nullptr;
    if (value && isList(*value)) {
        if (initialiser.style == Initialiser::Style::Copy || value->arguments.size() != 1)
            refuse(initialiser.span, "'std::initializer_list'");
        value = value->arguments[0];
    }
    Deduction deduction{TemplateArguments(1)};
    if (!value || value->type->is(TypeKind::Void) || !deduceFrom(declared, value->type, deduction) ||
        !deduction.arguments[0].type)
        rules_.fail(initialiser.span, "'{}' needs an initial value that tells its type", describe(*declared));
    const std::function<const Type*(const Type*)> substitute = [&](const Type* type) {
        return types_.qualified(type->base ? pointerOfKind(substitute(type->base), type->pointerKind)
                                           : deduction.arguments[0].type,
                                type->qualifiers);
    };
    return substitute(declared);
}

/// Reads the initialiser, completes the symbol's type from it, and gives the steps that carry it out.
CppParser::Values CppParser::initialiseVariable(Symbol* symbol, const Declared& declared, bool isAutomatic) {
    const Restore inside(scope_, declared.scope);
    const auto span = declared.name.span;
    const auto initialiser = parseInitialValue(span);
    if (isDependent(*symbol->type))
        symbol->type = deduceAuto(symbol->type, initialiser);
    const auto* type = symbol->type;
    const bool isOpenArray = type->is(TypeKind::Array) && !type->count && !initialiser.values.empty();
    requireCompleteType(isOpenArray ? *type->base : *type, span);
    symbol->alignment = std::max(type->alignment(), declared.attributes.alignment);

    Values steps;
    const auto count = initialise(rules_.variable(symbol, span), initialiser, steps);
    if (isOpenArray)
        symbol->type = types_.arrayOf(type->base, count);
    if (!type->isReference())
        return steps;
    const auto* object = steps.back()->b;
    while (object && !object->isTemporary &&
           (object->is(ExprKind::AddressOf) || object->is(ExprKind::Member)))
        object = object->a;
    if (object && object->isTemporary && object->symbol) {
        if (!isAutomatic)
            refuse(span, "a static reference to a temporary");
        if (adoptTemporary(object->symbol))
            function_.liveObjects.push_back(rules_.variable(object->symbol, span));
    }
    return steps;
}

void CppParser::declareLocalObject(const Declared& declared) {
    auto* symbol = addLocal(declared.type, declared.name.span);
    symbol->name = declared.name.text;
    declareName(declared.name).variable = symbol;
    const auto steps = initialiseVariable(symbol, declared, true);
    const auto& type = *symbol->type;
    // Its uses then fold, as in the size of an array.
    if (type.isArithmetic() && type.qualifiers.isConst && steps.size() == 1 && steps[0]->b->isConstant())
        symbol->initial = {{.type = &type, .value = steps[0]->b}};
    if (!steps.empty())
        evaluate(inOrder(steps, symbol->span));
    if (needsDestroying(type))
        function_.liveObjects.push_back(rules_.variable(symbol, symbol->span));
}

Symbol* CppParser::addGlobal(std::string_view name, const Type* type, Span span, std::string key) {
    return unit_.globals.emplace_back(&unit_.symbols.emplace_back(Symbol{name, type, span, std::move(key)}));
}

Symbol* CppParser::findOrAddStatic(const Prefix& prefix, const Declared& declared) {
    const auto& name = declared.name;
    auto* home = name.qualifier ? name.qualifier : declaringScope();
    if (home->is(Kind::Block) && prefix.storage == Tok::Static) {
        auto key = fmt::format("{}.{}", function_.symbol->key, name.text);
        auto* symbol =
            addGlobal(name.text, declared.type, name.span, fmt::format("{}#{}", key, keyCounts_[key]++));
        symbol->yields = true;
        return declareName(name).variable = symbol;
    }
    if (auto* known = home->names[name.text].variable; known && !known->isLocal()) {
        if (!compatible(*known->type, *declared.type))
            rules_.fail(name.span, "conflicting types for '{}': '{}' here, but '{}' before", name.text,
                        describe(*declared.type), describe(*known->type));
        if (!known->type->isComplete())
            known->type = declared.type;
        return known;
    }
    if (name.qualifier)
        failUndeclared({name.token, name.text, name.span, name.qualifier});
    const auto* space = home->is(Kind::Block) ? enclosingNamespace(home) : home;
    const bool isConst = qualifiersOf(*declared.type).isConst;
    const bool isPrivate = !home->owner && (prefix.storage == Tok::Static ||
                                            (isConst && prefix.storage != Tok::Extern && !prefix.isInline));
    auto key = (inCLinkage_ && !home->owner ? "" : space->linkPrefix) + std::string(name.text);
    if (isPrivate && !space->isInternal)
        key = fmt::format("{}:{}", unit_.tokens.files.front().path(), key);
    auto* symbol =
        addGlobal(keep(space->prefix + std::string(name.text)), declared.type, name.span, std::move(key));
    if (!isConst || prefix.storage == Tok::Extern)
        symbol->linkage = isPrivate || space->isInternal ? Linkage::Internal : Linkage::External;
    return declareName(name).variable = symbol;
}

bool CppParser::foldIntoData(Symbol* symbol, const Expr& step) {
    if (!step.is(ExprKind::Assign) && !step.is(ExprKind::Clear))
        return false;
    const auto place = staticValue({ExprKind::AddressOf, nullType_, step.span, step.a});
    if (!place || place->symbol != symbol)
        return false;
    if (step.is(ExprKind::Clear))
        return true;
    const auto* bitField = step.a->isBitField() ? step.a->member : nullptr;
    const auto value = step.type->isScalar() ? staticValue(*step.b) : std::nullopt;
    const bool isText = step.type->is(TypeKind::Array) && step.b->symbol && step.b->symbol->text;
    if (!isText && (!value || (value->symbol && bitField)))
        return false;
    symbol->initial->push_back({static_cast<std::uint32_t>(place->bits), step.type, bitField, step.b});
    return true;
}

const Expr* CppParser::destroyAtExit(Symbol* symbol) {
    const auto span = symbol->span;
    auto* farewell = helper("~" + symbol->key, functionType(types_.voidType(), {}), span,
                            [&](const Values&) { evaluate(destroy(rules_.variable(symbol, span), span)); });
    return callGlobal("__builtin_at_exit", {rules_.variable(farewell, span)}, span);
}

void CppParser::defineStatic(Symbol* symbol, const Declared& declared) {
    const auto span = symbol->span = declared.name.span;
    std::optional<Restore<FunctionState>> atStartup;
    if (!declaringScope()->is(Kind::Block))
        atStartup.emplace(function_, startup_);
    const Restore ownTemporaries(temporaries_, {});
    if (atStartup)
        variableBeingDefined_ = symbol;
    symbol->isDefined = true;
    symbol->initial.emplace();
    auto steps = initialiseVariable(symbol, declared, false);
    if (failures_ && diagnostics_.hasErrors())
        throw Abandoned{};
    std::erase_if(steps, [&](const Expr* step) { return foldIntoData(symbol, *step); });
    // A class may have mutable members.
    symbol->isConstructed = !steps.empty() || isClass(innermostElement(*symbol->type));
    if (needsDestroying(*symbol->type))
        steps.push_back(destroyAtExit(symbol));
    if (steps.empty())
        return;
    if (!symbol->yields)
        return evaluate(inOrder(steps, span));
    // Its unit would construct it whether or not anything uses it, and stop if that fails.
    if (failures_ && atStartup && declared.scope->is(Kind::TemplateParameters))
        refuse(span, "constructing a template's static member in a checkout");
    // Its function may run again, and other units may define it too.
    auto* guard = addGlobal(symbol->name, bool_, span, symbol->key + " is ready");
    guard->isDefined = guard->yields = true;
    const auto* isReady = rules_.variable(guard, span);
    const auto past = newTarget().label;
    add({.kind = StmtKind::Jump, .span = span, .value = isReady, .label = past});
    steps.push_back(store(isReady, rules_.constant(bool_, 1, span)));
    evaluate(inOrder(steps, span));
    mark(past);
}

void CppParser::declareVariable(const Prefix& prefix, Declared declared) {
    if (prefix.isConstexpr && !declared.type->isReference())
        declared.type = types_.qualified(declared.type, {.isConst = true});
    const auto* home = declaringScope();
    if (home->is(Kind::Block) && prefix.storage == Tok::End)
        return declareLocalObject(declared);
    auto* symbol = findOrAddStatic(prefix, declared);
    const bool hasValue = at(Tok::Assign) || at(Tok::LeftParen) || at(Tok::LeftBrace);
    if (!hasValue && (prefix.storage == Tok::Extern || (home->owner && !prefix.isInline)))
        return;
    const bool isFromTemplate = scope_->is(Kind::TemplateParameters);
    if (symbol->isDefined) {
        // A constant that its class gave a value may still be defined outside it.
        if (isFromTemplate || (!hasValue && declared.name.qualifier))
            return skipInitialValue();
        rules_.fail(declared.name.span, "redefinition of '{}'", symbol->name);
    }
    symbol->yields =
        symbol->yields || prefix.isInline || home->owner || isFromTemplate || declared.attributes.weak;
    defineStatic(symbol, declared);
}

} // namespace diorama::c::cpp
