// Choosing among overloads, and calling the one chosen.
#include "core/c/allowance.h"
#include "core/c/cpp/parser.h"

#include <algorithm>

namespace diorama::c::cpp {
namespace {

std::string listTypes(const std::vector<const Expr*>& values) {
    std::string list;
    for (const auto* value : values)
        list += (list.empty() ? "" : ", ") + describe(*value->type);
    return list;
}

constexpr std::size_t maxCandidateNotes = 4;

} // namespace

const Expr* CppParser::pending(Candidates candidates) {
    Allowance::spendBytes(sizeof(Candidates) + candidates.overloads.size() * sizeof(void*));
    const auto span = candidates_.emplace_back(std::move(candidates)).name.span;
    return rules_.make({.kind = ExprKind::Trap,
                        .type = pendingType_,
                        .span = span,
                        .bits = candidates_.size() - 1,
                        .message = "this function is named but not called"});
}

const CppParser::Candidates* CppParser::candidatesOf(const Expr& value) const {
    return value.type == pendingType_ && value.is(ExprKind::Trap) ? &candidates_[value.bits] : nullptr;
}

CppParser::Candidates CppParser::membersNamed(Class& self, std::string_view name, Span span) {
    const auto* entity = lookup_.inside(*self.scope, name);
    return {{.text = name, .span = span}, entity ? entity->overloads : std::vector<Overload*>{}};
}

/// Adds the functions of that name that stand beside an argument's type.
void CppParser::addByArguments(Candidates& candidates, const Type& type) {
    const auto add = [&](NameScope* scope) {
        if (const auto* entity = lookup_.inside(*enclosingNamespace(scope), candidates.name.text))
            addOverloads(candidates.overloads, entity->overloads);
    };
    if (type.enumeration)
        add(enumerations_.at(type.enumeration).scope);
    if (type.base)
        addByArguments(candidates, *type.base);
    for (const auto* self = classOf(type); self; self = self->base) {
        add(self->scope);
        for (const auto& argument : self->arguments)
            if (argument.type && argument.type->record && !classOf(*argument.type)->origin)
                add(classOf(*argument.type)->scope);
    }
}

/// The object's match, then each argument's; empty if it does not fit. A template gives way to its instance.
std::vector<CppParser::Match> CppParser::matchAll(Overload*& function, const Candidates& candidates,
                                                  const Values& all) {
    const bool isMemberOperator = candidates.isOperator && function->owner();
    const auto* object = isMemberOperator ? all[0] : candidates.object;
    const auto arguments = std::span(all).subspan(isMemberOperator ? 1 : 0);
    const auto count = function->parameters.size();
    if (arguments.size() > count
            ? !function->isVariadic
            : arguments.size() < count && function->parameters[arguments.size()].defaultAt == 0)
        return {};
    if (function->isExplicit && !candidates.allowsExplicit)
        return {};
    if (function->pattern) {
        std::vector<const Type*> types;
        for (const auto* argument : arguments)
            types.push_back(argument->type);
        function = deduce(*function->pattern, candidates.name, types);
    }
    if (!function || (candidates.name.arguments && !function->origin))
        return {};
    std::vector<Match> matches;
    if (object && function->hasThis()) {
        const bool isConst = object->type->qualifiers.isConst;
        if (isConst && !function->isConst && function->name != destructorName)
            return {};
        matches.push_back({Grade::Exact, 0, function->isConst != isConst, true});
    } else if (!candidates.isOperator || isMemberOperator) {
        matches.push_back({Grade::Exact});
    }
    for (std::size_t at = 0; at < arguments.size(); ++at) {
        matches.push_back(at < count ? match(*arguments[at], function->parameters[at].type,
                                             candidates.allowsUserConversions)
                                     : Match{Grade::Ellipsis});
        if (!matches.back())
            return {};
    }
    return matches;
}

CppParser::Choice CppParser::choose(const Candidates& candidates, const Values& arguments) {
    Allowance::spendSteps(candidates.overloads.size());
    std::vector<Viable> viable;
    for (auto* function : candidates.overloads)
        if (auto matches = matchAll(function, candidates, arguments); !matches.empty())
            viable.push_back({function, std::move(matches)});
    if (viable.empty())
        return {};
    if (failures_ && viable.size() > 1)
        preferBuiltIn(viable, arguments);
    const auto beats = [&](const Viable& left, const Viable& right) {
        bool isBetter = false;
        for (std::size_t at = 0; at < left.matches.size(); ++at) {
            if (right.matches[at].beats(left.matches[at]))
                return false;
            isBetter = isBetter || left.matches[at].beats(right.matches[at]);
        }
        if (isBetter || !right.function->origin)
            return isBetter;
        return !left.function->origin || (isAtLeastAsSpecial(*left.function, *right.function) &&
                                          !isAtLeastAsSpecial(*right.function, *left.function));
    };
    const auto* best = &viable.front();
    for (const auto& other : viable)
        if (&other != best && beats(other, *best))
            best = &other;
    for (const auto& other : viable)
        if (&other != best && !beats(*best, other))
            return {best->function, other.function};
    return {best->function};
}

Overload& CppParser::chooseOrFail(const Candidates& candidates, const Values& arguments) {
    const auto [best, rival] = choose(candidates, arguments);
    if (best && !rival)
        return *best;
    if (candidates.overloads.empty())
        failUndeclared(candidates.name);
    const auto name = nameOf(best ? *best : *candidates.overloads.front());
    const bool isOnConst = candidates.object && candidates.object->type->qualifiers.isConst;
    auto& error = best ? diagnostics_.error(candidates.name.span, "the call of '{}' with ({}) is ambiguous",
                                            name, listTypes(arguments))
                       : diagnostics_.error(candidates.name.span, "no '{}' takes ({}){}", name,
                                            listTypes(arguments), isOnConst ? " on a const object" : "");
    for (const auto* function : best ? std::vector{best, rival} : candidates.overloads)
        if (!function->isDefaulted && error.notes.size() < maxCandidateNotes)
            error.notes.push_back({function->span, fmt::format("there is '{}'", signatureOf(*function))});
    throw Abandoned{};
}

Overload* CppParser::chooseByType(const Candidates& candidates, const Type& pointer) {
    if (!pointer.base->is(TypeKind::Function))
        return nullptr;
    const bool isMethod = pointer.pointerKind == PointerKind::Method;
    const auto& wanted = pointer.base->parameters;
    Overload* found = nullptr;
    for (auto* function : candidates.overloads) {
        if (function->hasThis() != isMethod)
            continue;
        if (function->pattern)
            function = deduce(*function->pattern, candidates.name,
                              {wanted.begin() + (isMethod ? 1 : 0), wanted.end()});
        if (function && sameType(*typeOf(*function), *pointer.base) && (!found || !function->origin))
            found = function;
    }
    return found;
}

const Expr* CppParser::addressOfFunction(Overload& function, Span span) {
    auto* symbol = function.slot ? nullptr : symbolOf(function);
    if (!symbol) {
        const auto key = fmt::format("virtual {}{}", function.home->linkPrefix, signatureOf(function));
        symbol = helper(key, typeOf(function), span, [&](const Values& parameters) {
            Values arguments;
            for (const auto* parameter : std::span(parameters).subspan(1))
                arguments.push_back(named(parameter));
            returnValue(callFunction(function, objectAt(parameters[0]), arguments, span), span);
        });
    }
    const auto kind = function.hasThis() ? PointerKind::Method : PointerKind::Plain;
    return rules_.make(
        {ExprKind::AddressOf, pointerOfKind(symbol->type, kind), span, rules_.variable(symbol, span)});
}

/// `first` is the index of the parameter that the first argument is for.
void CppParser::convertArguments(const Type& function, std::size_t first, Values& arguments,
                                 std::string_view name) {
    const auto count = function.parameters.size() - first;
    if (arguments.size() < count || (arguments.size() > count && !function.isVariadic))
        rules_.fail(peek().site, "too {} arguments to {}: expected {}, got {}",
                    arguments.size() < count ? "few" : "many", name, count, arguments.size());
    // Temporaries are destroyed in the reverse of the order in which they were built.
    for (std::size_t turn = 0; turn < arguments.size(); ++turn) {
        const auto at = types_.model().argumentsRightToLeft ? arguments.size() - 1 - turn : turn;
        arguments[at] = at < count ? convertTo(arguments[at], function.parameters[first + at], name)
                                   : rules_.promoteArgument(arguments[at]);
    }
}

const Expr* CppParser::virtualFunction(const Expr* self, const Overload& function) {
    const auto* pointer = types_.pointerTo(typeOf(function));
    const auto* table = objectAt(rules_.convert(self, types_.pointerTo(types_.pointerTo(pointer))));
    return elementAt(table, number(function.slot.value_or(0), self->span));
}

/// `callee` gives the function's address, from the object's if there is one. The arguments are converted.
const Expr* CppParser::finishCall(const Type& function, const std::function<const Expr*(const Expr*)>& callee,
                                  const Expr* self, bool usesSelfTwice, Values arguments, Span span) {
    const auto* result = types_.unqualified(function.base);
    const auto build = [&](const Expr* destination) {
        const auto call = [&](const Expr* held) {
            if (held)
                arguments.insert(arguments.begin(), held);
            return rules_.make({.kind = ExprKind::Call,
                                .type = result,
                                .span = span,
                                .a = callee(held),
                                .b = destination,
                                .arguments = std::move(arguments)});
        };
        // The object is found before the arguments are evaluated.
        const bool isOrdered =
            self && (self->hasEffects || std::ranges::any_of(arguments, &Expr::hasEffects));
        return isOrdered || usesSelfTwice ? holding(self, call) : call(self);
    };
    if (!isClass(*result))
        return named(build(nullptr));
    requireCompleteType(*result, span);
    return makeTemporary(result, span, [&](const Expr* place) { return build(addressOfObject(place)); });
}

const Expr* CppParser::callFunction(Overload& function, const Expr* object, Values arguments, Span span,
                                    bool mayDispatch) {
    if (function.isDeleted)
        rules_.fail(span, "'{}{}' is deleted", function.home->prefix, signatureOf(function));
    const auto* self = function.owner();
    if (function.hasThis() && (!object || !stepsToBase(*object->type, *self->type)))
        rules_.fail(span, "'{}' is a member function, and needs an object", nameOf(function));
    if (function.isDefaulted && function.name == "operator=" && self->isPlainToAssign) {
        const auto* from = objectAt(convertTo(arguments[0], function.parameters[0].type, "assignment"));
        const auto* place = toBase(object, *self->type);
        return self->isEmpty ? applyComma(from, place) : storeRightFirst(place, from, span);
    }
    for (const auto& parameter :
         std::span(function.parameters).subspan(std::min(arguments.size(), function.parameters.size()))) {
        if (parameter.defaultAt == 0)
            break;
        const Restore deeper(nesting_, nesting_ + maxNesting / 100);
        const Detour detour(*this, parameter.defaultAt, parameter.defaultScope);
        arguments.push_back(parseAssignment());
    }
    const bool dispatches = function.slot && mayDispatch;
    const auto& type = dispatches ? *typeOf(function) : *symbolOf(function)->type;
    convertArguments(type, function.hasThis() ? 1 : 0, arguments, "an argument");
    const auto callee = [&](const Expr* held) {
        return dispatches ? virtualFunction(held, function)
                          : rules_.rvalue(rules_.variable(function.symbol, span));
    };
    if (function.hasThis()) {
        const auto* address = rules_.make(
            {ExprKind::Cast, type.parameters[0], span, addressOfObject(toBase(object, *self->type))});
        return finishCall(type, callee, address, dispatches, std::move(arguments), span);
    }
    const auto* call = finishCall(type, callee, nullptr, false, std::move(arguments), span);
    return object && object->hasEffects ? applyComma(object, call) : call;
}

const Expr* CppParser::callGlobal(std::string_view name, Values arguments, Span span) {
    const auto* entity = lookup_.inside(*global_, name);
    const Candidates candidates{{.text = name, .span = span},
                                entity ? entity->overloads : std::vector<Overload*>{}};
    auto& function = chooseOrFail(candidates, arguments);
    return callFunction(function, nullptr, std::move(arguments), span);
}

const Expr* CppParser::callValue(const Expr* callee, Values arguments, Span span) {
    const auto* found = candidatesOf(*callee);
    if (found && !found->method) {
        auto candidates = *found;
        const auto& name = candidates.name;
        if (!name.qualifier &&
            std::ranges::none_of(candidates.overloads, [](auto* each) { return each->owner(); }))
            for (const auto* argument : arguments)
                addByArguments(candidates, *argument->type);
        auto& function = chooseOrFail(candidates, arguments);
        return callFunction(function, candidates.object, std::move(arguments), span, !name.qualifier);
    }
    if (isClass(*callee->type)) {
        auto operands = arguments;
        operands.insert(operands.begin(), callee);
        if (const auto* call = callOperator("()", operands, span))
            return call;
    }
    const auto* pointer = rules_.rvalue(found ? found->method : toScalar(callee));
    const auto kind = found ? PointerKind::Method : PointerKind::Plain;
    if (!pointer->type->isPointer() || pointer->type->pointerKind != kind ||
        !pointer->type->base->is(TypeKind::Function))
        rules_.fail(span, "'{}' cannot be called with ({})", describe(*callee->type), listTypes(arguments));
    const auto& type = *pointer->type->base;
    const auto* self =
        found ? convertTo(addressOfObject(found->object), type.parameters[0], "'.*'") : nullptr;
    convertArguments(type, found ? 1 : 0, arguments, "a call through a pointer");
    return finishCall(type, [&](const Expr*) { return pointer; }, self, false, std::move(arguments), span);
}

} // namespace diorama::c::cpp
