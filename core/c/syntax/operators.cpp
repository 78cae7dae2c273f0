#include "core/c/syntax/constants.h"
#include "core/c/syntax/semantics.h"

#include <array>

namespace diorama::c {
namespace {

std::string_view symbolOf(Operator op) {
    constexpr std::array symbols{"+",  "-",  "*",  "/",  "%", "&",  "|", "^",
                                 "<<", ">>", "==", "!=", "<", "<=", ">", ">="};
    return symbols.at(static_cast<std::size_t>(op));
}

bool needsIntegers(Operator op) {
    return op >= Operator::Remainder && op <= Operator::ShiftRight;
}

} // namespace

const Type* Semantics::commonType(const Type* left, const Type* right) const {
    const auto* higher = left->rank >= right->rank ? left : right;
    const auto* lower = higher == left ? right : left;
    const bool holdsAllOfLower = lower->isSigned || higher->size() > lower->size();
    return types_.arithmetic(higher->rank, higher->isSigned && holdsAllOfLower);
}

const Expr* Semantics::negate(const Expr* value, Span span, Span minusSpelling) {
    value = promote(value);
    if (!value->type->isArithmetic())
        fail(span, "cannot negate '{}'", describe(*value->type));
    const auto* negated = make({ExprKind::Negate, value->type, span, value});
    if (!value->isConstant())
        return negated;
    // "-5" is one number to whoever drags it. In "-SIZE" the number is SIZE's, and only its value is negated.
    const auto* spelling = value->spelling;
    if (const auto* digits = value->spelling;
        digits && digits->span.file == minusSpelling.file && digits->span.offset == minusSpelling.end()) {
        minusSpelling.length += digits->span.length;
        const auto site = digits->site == digits->span ? minusSpelling : digits->site;
        spelling = &unit_.spellings.emplace_back(Spelling{minusSpelling, site, digits->constant});
    }
    return constant(value->type, staticValue(*negated).value_or(StaticValue{}).bits, span, spelling);
}

const Expr* Semantics::complement(const Expr* value, Span span) {
    value = promote(value);
    if (!value->type->isInteger())
        fail(span, "'~' needs an integer, not '{}'", describe(*value->type));
    const auto* ones = convert(constant(types_.intType(), ~std::uint64_t{0}, span), value->type);
    return arithmetic(Operator::Xor, value, ones, span);
}

const Expr* Semantics::logicalNot(const Expr* value, Span span) {
    return binary(Operator::Equal, condition(value), constant(types_.intType(), 0, span), span);
}

const Expr* Semantics::arithmetic(Operator op, const Expr* left, const Expr* right, Span span) {
    const bool compares = op >= Operator::Equal;
    const auto* type = compares ? types_.intType() : left->type;
    if (left->isConstant() && right->isConstant()) {
        if (const auto bits = foldOperator(op, left->bits, right->bits, *left->type))
            return constant(type, *bits, span);
    }
    return make({.kind = compares ? ExprKind::Compare : ExprKind::Binary,
                 .type = type,
                 .span = span,
                 .a = left,
                 .b = right,
                 .op = op});
}

const Expr* Semantics::offset(Operator op, const Expr* pointer, const Expr* index, Span span) {
    const auto* step = convert(sizeOf(pointer->type->base, span), types_.word(true));
    index = convert(index, types_.word(true));
    if (op == Operator::Subtract)
        index = negate(index, span, {});
    if (!step->isConstant())
        index = arithmetic(Operator::Multiply, index, step, span);
    const auto scale = step->isConstant() ? step->bits : 1;
    if (pointer->isConstant() && index->isConstant())
        return constant(pointer->type, (pointer->bits + index->bits * scale) & 0xFFFFFFFF, span);
    return make({.kind = ExprKind::Offset,
                 .type = pointer->type,
                 .span = span,
                 .a = pointer,
                 .b = index,
                 .bits = scale});
}

const Expr* Semantics::distance(const Expr* left, const Expr* right, Span span) {
    const auto* word = types_.word(true);
    const auto* step = convert(sizeOf(left->type->base, span), word);
    const auto* bytes = arithmetic(Operator::Subtract, convert(left, word), convert(right, word), span);
    return step->isConstant() && step->bits <= 1 ? bytes : arithmetic(Operator::Divide, bytes, step, span);
}

const Expr* Semantics::binary(Operator op, const Expr* left, const Expr* right, Span span) {
    left = promote(left);
    right = promote(right);
    const auto& a = *left->type;
    const auto& b = *right->type;
    if (needsIntegers(op) ? a.isInteger() && b.isInteger() : a.isArithmetic() && b.isArithmetic()) {
        if (op == Operator::ShiftLeft || op == Operator::ShiftRight)
            return arithmetic(op, left, a.isWide() == b.isWide() ? right : convert(right, &a), span);
        const auto* common = commonType(&a, &b);
        return arithmetic(op, convert(left, common), convert(right, common), span);
    }
    const bool moves = op == Operator::Add || op == Operator::Subtract;
    if (moves && a.isPointer() && b.isInteger())
        return offset(op, left, right, span);
    if (op == Operator::Add && a.isInteger() && b.isPointer())
        return offset(op, right, left, span);
    if (op == Operator::Subtract && a.isPointer() && b.isPointer())
        return distance(left, right, span);
    if (op < Operator::Equal || !a.isScalar() || !b.isScalar() || a.isFloating() || b.isFloating())
        fail(span, "invalid operands to '{}': '{}' and '{}'", symbolOf(op), describe(a), describe(b));
    if (a.isPointer() != b.isPointer() && !isNullPointer(a.isPointer() ? *right : *left))
        diagnostics_.warning(span, "comparison between a pointer and an integer");
    return arithmetic(op, convert(left, types_.word(false)), convert(right, types_.word(false)), span);
}

const Expr* Semantics::logical(ExprKind kind, const Expr* left, const Expr* right, Span span) {
    left = condition(left);
    right = condition(right);
    if (!left->isConstant())
        return make({kind, types_.intType(), span, left, right});
    if (isTrue(*left) == (kind == ExprKind::Either))
        return constant(types_.intType(), isTrue(*left) ? 1 : 0, span);
    return binary(Operator::NotEqual, right, constant(types_.intType(), 0, span), span);
}

const Type* Semantics::chosenType(const Expr* left, const Expr* right, Span span) {
    const auto* a = left->type;
    const auto* b = right->type;
    if (a->isArithmetic() && b->isArithmetic())
        return commonType(a, b);
    if (a->is(TypeKind::Void) || b->is(TypeKind::Void))
        return types_.voidType();
    if (a->isPointer() && (b->isInteger() || isNullPointer(*right)))
        return a;
    if (b->isPointer() && (a->isInteger() || isNullPointer(*left)))
        return b;
    if (a->isPointer() && b->isPointer())
        return b->base->is(TypeKind::Void) ? b : a;
    if (!compatible(*a, *b))
        fail(span, "the two sides of ':' have incompatible types '{}' and '{}'", describe(*a), describe(*b));
    return a;
}

const Expr* Semantics::choose(const Expr* test, const Expr* ifTrue, const Expr* ifFalse, Span span) {
    test = condition(test);
    ifTrue = promote(ifTrue);
    ifFalse = promote(ifFalse);
    const auto* type = chosenType(ifTrue, ifFalse, span);
    if (test->isConstant())
        return cast(isTrue(*test) ? ifTrue : ifFalse, type, span);
    return make({ExprKind::Choose, type, span, test, convert(ifTrue, type), convert(ifFalse, type)});
}

const Expr* Semantics::sequence(const Expr* first, const Expr* second) {
    second = rvalue(second);
    return make({ExprKind::Sequence, second->type, second->span, first, second});
}

} // namespace diorama::c
