// An operator is a call if a class or an enum has declared one that fits, and otherwise C's own.
#include "core/c/cpp/parser.h"
#include "core/c/syntax/constants.h"
#include "core/c/syntax/infixes.h"

#include <algorithm>

namespace diorama::c::cpp {

const Expr* CppParser::callOperator(std::string_view symbol, const Values& operands, Span span) {
    const bool hasClass =
        std::ranges::any_of(operands, [](const Expr* each) { return isClass(*each->type); });
    if (!hasClass && std::ranges::none_of(operands, [](const Expr* each) { return each->type->enumeration; }))
        return nullptr;
    const auto name = fmt::format("operator{}", symbol);
    auto* self = completed(*operands[0]->type);
    auto candidates = self ? membersNamed(*self, name, span) : Candidates{{.text = name, .span = span}};
    candidates.isOperator = true;
    if (const auto* entity = lookup_.from(*enclosingNamespace(scope_), name))
        addOverloads(candidates.overloads, entity->overloads);
    for (const auto* scope = scope_; scope; scope = scope->parent)
        if (const auto* entity = scope->is(Kind::Block) ? lookup_.inside(*scope, name) : nullptr)
            addOverloads(candidates.overloads, entity->overloads);
    for (const auto* operand : operands) {
        completed(*operand->type);
        addByArguments(candidates, *operand->type);
    }
    // Between numbers and enums, only an operator for that very enum counts.
    if (!hasClass) {
        candidates.allowsUserConversions = false;
        std::erase_if(candidates.overloads, [](const Overload* function) {
            return std::ranges::none_of(function->parameters, [](const auto& each) {
                return withoutReference(each.type)->enumeration;
            });
        });
    }
    const auto choice = choose(candidates, operands);
    if (!choice.best)
        return nullptr;
    auto& function = choice.rival ? chooseOrFail(candidates, operands) : *choice.best;
    if (!function.owner())
        return callFunction(function, nullptr, operands, span);
    return callFunction(function, operands[0], {operands.begin() + 1, operands.end()}, span);
}

const Expr* CppParser::builtInOperand(const Expr* value) {
    value = rules_.rvalue(toScalar(value));
    const auto& type = *value->type;
    if (type.isPointer())
        completed(*type.base);
    return type.enumeration ? rules_.convert(value, types_.arithmetic(type.rank, type.isSigned)) : value;
}

/// C's comparisons give an `int`.
const Expr* CppParser::asBool(const Expr* truth) {
    auto copy = *truth;
    copy.type = bool_;
    return rules_.make(std::move(copy));
}

const Expr* CppParser::applyUnary(const Token& token, const Expr* value) {
    const auto span = token.site;
    if (const auto* call = callOperator(spellingOf(token.kind), {value}, span))
        return call;
    switch (token.kind) {
    case Tok::Amp:
        if (const auto* candidates = candidatesOf(*value)) {
            const bool isPlain = candidates->overloads.size() == 1 && !candidates->overloads[0]->pattern;
            return isPlain ? addressOfFunction(*candidates->overloads[0], span) : value;
        }
        if (!isLvalue(*value))
            rules_.fail(span, "cannot take the address of a value that is not stored anywhere");
        return addressOfObject(value);
    case Tok::Star: return rules_.dereference(toScalar(value), span);
    case Tok::Bang: return asBool(rules_.logicalNot(toCondition(value), span));
    case Tok::Minus: return rules_.negate(builtInOperand(value), span, token.spelling);
    case Tok::Tilde: return rules_.complement(builtInOperand(value), span);
    default: value = rules_.promote(builtInOperand(value)); return rules_.cast(value, value->type, span);
    }
}

const Expr* CppParser::applyStep(const Token& token, const Expr* value, bool isPostfix) {
    const auto span = token.site;
    if (const auto* call =
            callOperator(token.text, isPostfix ? Values{value, number(0, span)} : Values{value}, span))
        return call;
    if (value->type->isPointer())
        completed(*value->type->base);
    return rules_.update(isPostfix ? ExprKind::PostUpdate : ExprKind::Update, stepOf(token),
                         asPlace(toScalar(value)), number(1, span), span);
}

const Expr* CppParser::applyInfix(const Infix& infix, const Expr* left, const Expr* right, Span span) {
    const auto symbol = spellingOf(infix.token);
    if (const auto* call = callOperator(symbol, {left, right}, span))
        return call;
    if (infix.token == Tok::AmpAmp || infix.token == Tok::PipePipe)
        return asBool(rules_.logical(infix.token == Tok::AmpAmp ? ExprKind::Both : ExprKind::Either,
                                     toCondition(left), toCondition(right), span));
    const bool compares = infix.op >= Operator::Equal;
    if ((isScopedEnum(*left->type) || isScopedEnum(*right->type)) &&
        !(compares && sameType(*left->type, *right->type)))
        rules_.fail(span, "invalid operands to '{}': '{}' and '{}'", symbol, describe(*left->type),
                    describe(*right->type));
    left = builtInOperand(left);
    right = builtInOperand(right);
    if (!compares)
        return rules_.binary(infix.op, left, right, span);
    if (left->type->isPointer() && right->type->isPointer()) {
        if (stepsToBase(*left->type->base, *right->type->base))
            left = convertScalar(left, right->type);
        else
            right = convertScalar(right, left->type);
    }
    return asBool(rules_.binary(infix.op, left, right, span));
}

/// C++17 evaluates the right side of an assignment first. GCC does not if that is just a call, and the left
/// has no effects.
const Expr* CppParser::storeRightFirst(const Expr* place, const Expr* value, Span span) {
    const auto assign = [&](const Expr* from) {
        return rules_.make({ExprKind::Assign, types_.unqualified(place->type), span, place, from});
    };
    const bool isOrdered = place->hasEffects || (value->hasEffects && !value->is(ExprKind::Call));
    if (value->isConstant() || place->is(ExprKind::Variable) || !isOrdered)
        return assign(value);
    if (value->type->isScalar())
        return holding(value, assign);
    return holding(addressOfObject(value), [&](const Expr* address) { return assign(objectAt(address)); });
}

const Expr* CppParser::applyAssignment(const Token& token, const Expr* left, const Expr* right) {
    const auto span = token.site;
    const auto* infix = findInfix(token.kind, &Infix::assigning);
    if (infix || isClass(*left->type))
        if (const auto* call = callOperator(token.text, {left, right}, span))
            return call;
    if (isClass(*left->type))
        rules_.fail(span, "no operator '{}' takes '{}' and '{}'", token.text, describe(*left->type),
                    describe(*right->type));
    left = asPlace(left);
    if (left->type->isPointer() && infix)
        completed(*left->type->base);
    if (infix)
        return rules_.update(ExprKind::Update, infix->op, left, builtInOperand(right), span);
    rules_.requireAssignable(left, span);
    return storeRightFirst(left, convertTo(right, left->type, "assignment"), span);
}

const Expr* CppParser::applyComma(const Expr* first, const Expr* second) {
    if (!second->isTemporary)
        return rules_.make({ExprKind::Sequence, second->type, second->span, first, second});
    auto temporary = *second;
    temporary.a = rules_.sequence(first, second->a);
    return rules_.make(std::move(temporary));
}

const Expr* CppParser::applyChoice(const Expr* test, const Expr* ifTrue, const Expr* ifFalse, Span span) {
    const auto& a = *ifTrue->type;
    const auto& b = *ifFalse->type;
    const auto choice = [&](const Type* type, const Expr* first, const Expr* second) {
        if (test->isConstant() && type->isScalar())
            return isTrue(*test) ? first : second;
        return rules_.make({ExprKind::Choose, type, span, test, first, second});
    };
    const bool arePlaces = isLvalue(*ifTrue) && isLvalue(*ifFalse);
    if (sameType(a, b) && (a.isScalar() || (isClass(a) && arePlaces)))
        return choice(types_.qualified(&a, b.qualifiers), ifTrue, ifFalse);
    if (isClass(a) || isClass(b)) {
        const auto* type = types_.unqualified(match(*ifFalse, &a, true) ? &a : &b);
        if (!isClass(*type))
            return choice(type, convertTo(ifTrue, type, "'?:'"), convertTo(ifFalse, type, "'?:'"));
        return makeTemporary(type, span, [&](const Expr* place) {
            return choice(types_.voidType(), initialised(place, {Initialiser::Style::Copy, {ifTrue}, span}),
                          initialised(place, {Initialiser::Style::Copy, {ifFalse}, span}));
        });
    }
    ifTrue = builtInOperand(ifTrue);
    ifFalse = builtInOperand(ifFalse);
    if (ifTrue->type->isPointer() || ifFalse->type->isPointer()) {
        const auto* type = matchScalar(*ifFalse, *ifTrue->type) ? ifTrue->type : ifFalse->type;
        return rules_.cast(choice(type, convertTo(ifTrue, type, "'?:'"), convertTo(ifFalse, type, "'?:'")),
                           type, span);
    }
    const auto* chosen = rules_.choose(test, ifTrue, ifFalse, span);
    return rules_.cast(chosen, chosen->type, span);
}

} // namespace diorama::c::cpp
