#include "core/c/syntax/semantics.h"

#include "core/c/allowance.h"
#include "core/c/syntax/constants.h"

namespace diorama::c {
namespace {

bool alwaysHasEffects(ExprKind kind) {
    return kind >= ExprKind::Assign || kind == ExprKind::Compound;
}

bool differOnlyInSign(const Type& left, const Type& right) {
    return left.isInteger() && right.isInteger() && left.rank == right.rank;
}

} // namespace

bool isNullPointer(const Expr& value) {
    const bool isVoidPointer = value.type->isPointer() && value.type->base->is(TypeKind::Void);
    return value.isConstant() && value.bits == 0 && (value.type->isInteger() || isVoidPointer);
}

const Expr* Semantics::make(Expr expr) {
    expr.hasEffects = alwaysHasEffects(expr.kind);
    const auto include = [&](const Expr* operand) {
        if (!operand)
            return;
        expr.depth = std::max(expr.depth, operand->depth + 1);
        expr.hasEffects = expr.hasEffects || operand->hasEffects;
    };
    for (const auto* operand : {expr.a, expr.b, expr.c})
        include(operand);
    for (const auto* argument : expr.arguments)
        include(argument);
    if (expr.depth > maxNesting)
        fail(expr.span, "this expression nests more than {} deep; split it", maxNesting);
    Allowance::spendBytes(sizeof(Expr) + (expr.spelling ? sizeof(Spelling) / 2 : 0) +
                          expr.arguments.size() * sizeof(void*));
    return &unit_.expressions.emplace_back(std::move(expr));
}

const Expr* Semantics::constant(const Type* type, std::uint64_t bits, Span span, const Spelling* spelling) {
    return make({.kind = ExprKind::Constant, .type = type, .span = span, .bits = bits, .spelling = spelling});
}

const Expr* Semantics::variable(Symbol* symbol, Span span) {
    return make({.kind = ExprKind::Variable, .type = symbol->type, .span = span, .symbol = symbol});
}

Symbol* Semantics::temporary(const Type* type) {
    Allowance::spendBytes(sizeof(Symbol));
    return &unit_.symbols.emplace_back(Symbol{.type = type});
}

const Expr* Semantics::rvalue(const Expr* value) {
    const auto& type = *value->type;
    if (type.is(TypeKind::Array) || type.is(TypeKind::Function)) {
        const auto* pointer = types_.pointerTo(type.is(TypeKind::Array) ? type.base : &type);
        const auto* address = make({ExprKind::AddressOf, pointer, value->span, value});
        const auto known = staticValue(*address);
        return known && !known->symbol ? constant(pointer, known->bits & 0xFFFFFFFF, value->span) : address;
    }
    if (type.is(TypeKind::Record) && !type.isComplete())
        fail(value->span, "'{}' is an incomplete type", describe(type));
    if (type.qualifiers == Qualifiers{})
        return value;
    auto plain = *value;
    plain.type = types_.unqualified(&type);
    return make(std::move(plain));
}

const Expr* Semantics::promote(const Expr* value) {
    value = rvalue(value);
    const auto& type = *value->type;
    if (!type.isInteger())
        return value;
    const auto intBits = types_.model().intBytes * 8U;
    const auto bits = value->isBitField() ? *value->member->bitWidth : type.size() * 8;
    if (bits > intBits || (type.rank >= Rank::Int && !value->isBitField()))
        return value;
    return convert(value, types_.arithmetic(Rank::Int, type.isSigned || bits < intBits));
}

const Expr* Semantics::promoteArgument(const Expr* value) {
    value = promote(value);
    if (value->type->is(TypeKind::Void))
        fail(value->span, "a void value cannot be an argument");
    const bool isFloat = value->type->isFloating() && value->type->rank == Rank::Float;
    return isFloat ? convert(value, types_.arithmetic(Rank::Double)) : value;
}

const Expr* Semantics::condition(const Expr* value) {
    value = rvalue(value);
    if (!value->type->isScalar())
        fail(value->span, "a condition must be a number or a pointer, not '{}'", describe(*value->type));
    return value;
}

const Expr* Semantics::convert(const Expr* value, const Type* type) {
    type = types_.unqualified(type);
    if (type->isBool() && !value->type->isBool()) {
        // A bool that is written as 0 or 1 is still that number.
        const bool isPlain = value->isConstant() && value->type->isInteger() && value->bits <= 1;
        if (!isPlain)
            value =
                binary(Operator::NotEqual, value, constant(types_.intType(), 0, value->span), value->span);
    }
    if (value->isConstant() && type->isScalar())
        return constant(type, convertConstant(value->bits, *value->type, *type), value->span,
                        value->spelling);
    if (value->type == type && !value->isBitField())
        return value;
    return make({ExprKind::Cast, type, value->span, value});
}

const Expr* Semantics::cast(const Expr* value, const Type* type, Span span) {
    value = rvalue(value);
    const auto& from = *value->type;
    const bool mixesPointerAndFloat =
        (from.isPointer() && type->isFloating()) || (from.isFloating() && type->isPointer());
    const bool betweenScalars = from.isScalar() && type->isScalar() && !mixesPointerAndFloat;
    if (!betweenScalars && !type->is(TypeKind::Void) && !compatible(from, *type))
        fail(span, "cannot cast '{}' to '{}'", describe(from), describe(*type));
    const auto* result = convert(value, type);
    // Even a cast that changes nothing is no longer assignable.
    return result == value ? make({ExprKind::Cast, type, span, value}) : result;
}

void Semantics::checkPointers(const Expr* value, const Type* type, std::string_view purpose) {
    const auto& from = *value->type->base;
    const auto& to = *type->base;
    if (from.is(TypeKind::Void) || to.is(TypeKind::Void) || compatible(from, to) ||
        differOnlyInSign(from, to))
        return;
    const bool isCallback = from.is(TypeKind::Function) || to.is(TypeKind::Function);
    diagnostics_.add({isCallback && strictCallbacks_ ? Severity::Error : Severity::Warning, value->span,
                      fmt::format("incompatible pointer types in {}: expected '{}' but got '{}'", purpose,
                                  describe(*types_.pointerTo(&to)), describe(*value->type))});
}

const Expr* Semantics::coerce(const Expr* value, const Type* type, std::string_view purpose) {
    value = rvalue(value);
    const auto& from = *value->type;
    if (from.isArithmetic() && type->isArithmetic())
        return convert(value, type);
    if (from.is(TypeKind::Record) && compatible(from, *type))
        return value;
    if (from.isPointer() && type->isPointer()) {
        checkPointers(value, type, purpose);
    } else if (from.isInteger() && type->isPointer()) {
        if (!isNullPointer(*value))
            diagnostics_.warning(value->span, "{} makes a pointer from an integer without a cast", purpose);
    } else if (from.isPointer() && type->isInteger()) {
        if (!type->isBool())
            diagnostics_.warning(value->span, "{} makes an integer from a pointer without a cast", purpose);
    } else {
        fail(value->span, "incompatible types in {}: expected '{}' but got '{}'", purpose, describe(*type),
             describe(from));
    }
    return convert(value, type);
}

const Expr* Semantics::sizeOf(const Type* type, Span span) {
    if (type->variableBytes)
        return make({ExprKind::Cast, types_.word(false), span, variable(type->variableBytes, span)});
    if (type->isAggregate() && !type->isComplete())
        fail(span, "the size of '{}' is unknown: it is an incomplete type", describe(*type));
    return constant(types_.word(false), type->size(), span);
}

} // namespace diorama::c
