#include "core/c/allowance.h"
#include "core/c/syntax/constants.h"
#include "core/c/syntax/semantics.h"

namespace diorama::c {
namespace {

const Expr& wholeObject(const Expr& place) {
    return place.is(ExprKind::Member) ? wholeObject(*place.a) : place;
}

bool isPlace(const Expr& expr) {
    const auto& whole = wholeObject(expr);
    return whole.is(ExprKind::Variable) || whole.is(ExprKind::Dereference) || whole.is(ExprKind::Compound);
}

std::string nameOf(const Expr& expr, std::string_view otherwise) {
    if (expr.is(ExprKind::AddressOf))
        return nameOf(*expr.a, otherwise);
    if (expr.is(ExprKind::Member))
        return fmt::format("'{}'", expr.member->name);
    return expr.is(ExprKind::Variable) ? fmt::format("'{}'", expr.symbol->name) : std::string(otherwise);
}

} // namespace

std::vector<const Member*> findMember(const Record& record, std::string_view name) {
    Allowance::spendSteps(record.members.size() / 16 + 1);
    for (const auto& member : record.members) {
        if (member.name == name)
            return {&member};
        if (!member.name.empty() || !member.type->is(TypeKind::Record))
            continue;
        if (auto path = findMember(*member.type->record, name); !path.empty()) {
            path.insert(path.begin(), &member);
            return path;
        }
    }
    return {};
}

const Expr* Semantics::addressOf(const Expr* place, Span span) {
    if (!isPlace(*place))
        fail(span, "cannot take the address of a value that is not stored anywhere");
    if (place->isBitField())
        fail(span, "cannot take the address of the bit-field '{}'", place->member->name);
    if (auto* symbol = wholeObject(*place).symbol)
        symbol->isAddressed = true;
    const auto* address = make({ExprKind::AddressOf, types_.pointerTo(place->type), span, place});
    // The classic offsetof is the address of a member at address 0, and must be a constant.
    const auto known = staticValue(*address);
    return known && !known->symbol ? constant(address->type, known->bits & 0xFFFFFFFF, span) : address;
}

const Expr* Semantics::dereference(const Expr* pointer, Span span) {
    pointer = rvalue(pointer);
    if (!pointer->type->isPointer())
        fail(span, "'{}' is neither a pointer nor an array", describe(*pointer->type));
    return make({ExprKind::Dereference, pointer->type->base, span, pointer});
}

const Expr* Semantics::member(const Expr* record, std::string_view name, Span span) {
    const auto& type = *record->type;
    if (type.isPointer())
        fail(span, "'{}' is a pointer; write '->{}'", describe(type), name);
    if (!type.is(TypeKind::Record))
        fail(span, "'{}' is not a struct or union, so it has no member '{}'", describe(type), name);
    if (!type.isComplete())
        fail(span, "'{}' is an incomplete type", describe(type));
    const auto path = findMember(*type.record, name);
    if (path.empty())
        fail(span, "'{}' has no member named '{}'", describe(type), name);
    for (const auto* step : path)
        record = make({.kind = ExprKind::Member,
                       .type = types_.qualified(step->type, record->type->qualifiers),
                       .span = span,
                       .a = record,
                       .member = step});
    return record;
}

void Semantics::requireAssignable(const Expr* place, Span span) {
    if (!isPlace(*place) || !(place->type->isScalar() || place->type->is(TypeKind::Record)))
        fail(span, "cannot assign to {}", nameOf(*place, "this expression"));
    if (place->type->qualifiers.isConst)
        fail(span, "cannot assign to {}: it is const", nameOf(*place, "this object"));
}

const Expr* Semantics::assign(const Expr* place, const Expr* value, Span span) {
    requireAssignable(place, span);
    return make({ExprKind::Assign, types_.unqualified(place->type), span, place,
                 coerce(value, place->type, "assignment")});
}

const Expr* Semantics::update(ExprKind kind, Operator op, const Expr* place, const Expr* value, Span span) {
    requireAssignable(place, span);
    const auto* type = types_.unqualified(place->type);
    value = promote(value);
    // In "total += next()" GCC calls first, and then reads what the call left in the total.
    if (value->hasEffects && value->type->isScalar()) {
        auto* held = temporary(value->type);
        const auto* rest = update(kind, op, place, variable(held, span), span);
        return make(
            {.kind = ExprKind::Bind, .type = type, .span = span, .a = value, .b = rest, .symbol = held});
    }
    auto* old = temporary(type);
    const auto* operand = variable(old, span);
    if (place->isBitField())
        operand = convert(operand, promote(place)->type);
    const auto* result = coerce(binary(op, operand, value, span), type, "assignment");
    return make({.kind = kind, .type = type, .span = span, .a = place, .b = result, .symbol = old});
}

const Expr* Semantics::call(const Expr* callee, std::vector<const Expr*> arguments, Span span) {
    callee = rvalue(callee);
    if (!callee->type->isPointer() || !callee->type->base->is(TypeKind::Function))
        fail(span, "{} is not a function", nameOf(*callee, "this"));
    const auto& function = *callee->type->base;
    const auto name = nameOf(*callee, "the function");
    const auto expected = function.hasPrototype ? function.parameters.size() : 0;
    const bool takesMore = function.isVariadic || !function.hasPrototype;
    if (arguments.size() < expected || (arguments.size() > expected && !takesMore))
        fail(span, "too {} arguments to {}: expected {}, got {}",
             arguments.size() < expected ? "few" : "many", name, expected, arguments.size());
    if (function.base->is(TypeKind::Record) && !function.base->isComplete())
        fail(span, "{} returns the incomplete type '{}'", name, describe(*function.base));
    for (std::size_t at = 0; at < arguments.size(); ++at)
        arguments[at] = at < expected ? coerce(arguments[at], function.parameters[at],
                                               fmt::format("argument {} of {}", at + 1, name))
                                      : promoteArgument(arguments[at]);
    return make({.kind = ExprKind::Call,
                 .type = types_.unqualified(function.base),
                 .span = span,
                 .a = callee,
                 .arguments = std::move(arguments)});
}

} // namespace diorama::c
