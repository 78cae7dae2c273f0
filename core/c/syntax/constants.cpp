#include "core/c/syntax/constants.h"

#include "core/c/allowance.h"

#include <cmath>

namespace diorama::c {
namespace {

std::uint64_t wrap(std::uint64_t bits, const Type& type) {
    const auto unused = 64 - type.size() * 8;
    const auto high = bits << unused;
    return type.isSigned ? static_cast<std::uint64_t>(static_cast<std::int64_t>(high) >> unused)
                         : high >> unused;
}

template <class Number>
std::uint64_t asFloating(Number number, const Type& type) {
    return std::bit_cast<std::uint64_t>(type.isWide() ? static_cast<double>(number)
                                                      : static_cast<double>(static_cast<float>(number)));
}

/// Out of range is undefined, and GCC's folder saturates.
std::uint64_t truncate(double number, const Type& type) {
    const auto valueBits = static_cast<int>(type.size()) * 8 - (type.isSigned ? 1 : 0);
    const auto limit = std::ldexp(1.0, valueBits);
    const auto largest = ~std::uint64_t{0} >> (64 - valueBits);
    if (std::isnan(number) || (number <= 0 && !type.isSigned))
        return 0;
    if (number >= limit)
        return largest;
    if (number <= -limit)
        return ~largest;
    return number < 0 ? static_cast<std::uint64_t>(static_cast<std::int64_t>(number))
                      : static_cast<std::uint64_t>(number);
}

template <class Number>
bool compare(Operator op, Number left, Number right) {
    switch (op) {
    case Operator::Equal: return left == right;
    case Operator::NotEqual: return left != right;
    case Operator::Less: return left < right;
    case Operator::LessEqual: return left <= right;
    case Operator::Greater: return left > right;
    default: return left >= right;
    }
}

/// A double holds more than twice a float's digits, so rounding its result again gives the float's own.
double foldFloating(Operator op, double left, double right) {
    switch (op) {
    case Operator::Add: return left + right;
    case Operator::Subtract: return left - right;
    case Operator::Multiply: return left * right;
    default: return left / right;
    }
}

std::uint64_t divide(Operator op, std::uint64_t left, std::uint64_t right, bool isSigned) {
    const bool quotient = op == Operator::Divide;
    if (!isSigned)
        return quotient ? left / right : left % right;
    const auto top = static_cast<std::int64_t>(left);
    const auto bottom = static_cast<std::int64_t>(right);
    if (bottom == -1)
        return quotient ? 0 - left : 0;
    return static_cast<std::uint64_t>(quotient ? top / bottom : top % bottom);
}

std::uint64_t foldInteger(Operator op, std::uint64_t left, std::uint64_t right, const Type& type) {
    switch (op) {
    case Operator::Add: return left + right;
    case Operator::Subtract: return left - right;
    case Operator::Multiply: return left * right;
    case Operator::And: return left & right;
    case Operator::Or: return left | right;
    case Operator::Xor: return left ^ right;
    case Operator::ShiftLeft: return right < 64 ? left << right : 0;
    case Operator::ShiftRight:
        if (type.isSigned)
            return static_cast<std::uint64_t>(static_cast<std::int64_t>(left) >>
                                              std::min<std::uint64_t>(right, 63));
        return right < 64 ? left >> right : 0;
    default: return divide(op, left, right, type.isSigned);
    }
}

std::optional<StaticValue> movedBy(std::optional<StaticValue> value, std::uint64_t bytes) {
    if (value)
        value->bits += bytes;
    return value;
}

std::optional<StaticValue> staticAddress(const Expr& place) {
    if (place.is(ExprKind::Variable) && !place.symbol->isLocal())
        return StaticValue{place.symbol};
    if (place.is(ExprKind::Member))
        return movedBy(staticAddress(*place.a), place.member->offset);
    return place.is(ExprKind::Dereference) ? staticValue(*place.a) : std::nullopt;
}

/// GCC lets one initialiser read another's constant.
std::optional<StaticValue> constantVariable(const Symbol& symbol) {
    if (!symbol.type->isArithmetic() || !symbol.type->qualifiers.isConst || !symbol.initial ||
        symbol.initial->empty() || !symbol.initial->back().value->isConstant())
        return std::nullopt;
    return StaticValue{nullptr, symbol.initial->back().value->bits};
}

std::optional<StaticValue> staticCast(const Expr& cast) {
    const auto inner = staticValue(*cast.a);
    if (!inner || !cast.type->isScalar())
        return std::nullopt;
    if (!inner->symbol)
        return StaticValue{nullptr, convertConstant(inner->bits, *cast.a->type, *cast.type)};
    return !cast.type->isFloating() && cast.type->size() == 4 ? inner : std::nullopt;
}

std::optional<StaticValue> staticBinary(const Expr& binary) {
    const auto left = staticValue(*binary.a);
    const auto right = left ? staticValue(*binary.b) : std::nullopt;
    if (!left || !right)
        return std::nullopt;
    if (binary.is(ExprKind::Offset))
        return right->symbol ? std::nullopt : movedBy(left, right->bits * binary.bits);
    const auto bits = foldOperator(binary.op, left->bits, right->bits, *binary.a->type);
    const bool adds = binary.op == Operator::Add;
    const bool subtracts = binary.op == Operator::Subtract;
    if (!bits)
        return std::nullopt;
    if (left->symbol == right->symbol && (!left->symbol || subtracts))
        return StaticValue{nullptr, *bits};
    if ((!right->symbol && (adds || subtracts)) || (!left->symbol && adds))
        return StaticValue{left->symbol ? left->symbol : right->symbol, *bits};
    return std::nullopt;
}

} // namespace

std::uint64_t convertConstant(std::uint64_t bits, const Type& from, const Type& to) {
    if (from.isFloating()) {
        const auto number = std::bit_cast<double>(bits);
        return to.isFloating() ? asFloating(number, to) : truncate(number, to);
    }
    if (!to.isFloating())
        return wrap(bits, to);
    return from.isSigned ? asFloating(static_cast<std::int64_t>(bits), to) : asFloating(bits, to);
}

std::optional<std::uint64_t> foldOperator(Operator op, std::uint64_t left, std::uint64_t right,
                                          const Type& type) {
    const bool compares = op >= Operator::Equal;
    if (type.isFloating()) {
        const auto a = std::bit_cast<double>(left);
        const auto b = std::bit_cast<double>(right);
        return compares ? std::uint64_t{compare(op, a, b)} : asFloating(foldFloating(op, a, b), type);
    }
    if (compares && type.isSigned)
        return compare(op, static_cast<std::int64_t>(left), static_cast<std::int64_t>(right));
    if (compares)
        return compare(op, left, right);
    if (right == 0 && (op == Operator::Divide || op == Operator::Remainder))
        return std::nullopt;
    return wrap(foldInteger(op, left, right, type), type);
}

bool isTrue(const Expr& constant) {
    return constant.type->isFloating() ? constant.floating() != 0 : constant.bits != 0;
}

std::optional<StaticValue> staticValue(const Expr& value) {
    Allowance::spendSteps(1);
    switch (value.kind) {
    case ExprKind::Constant: return StaticValue{nullptr, value.bits};
    case ExprKind::Variable: return constantVariable(*value.symbol);
    case ExprKind::AddressOf: return staticAddress(*value.a);
    case ExprKind::Cast: return staticCast(value);
    case ExprKind::Offset:
    case ExprKind::Binary:
    case ExprKind::Compare: return staticBinary(value);
    case ExprKind::Negate: {
        const auto inner = staticValue(*value.a);
        if (!inner || inner->symbol)
            return std::nullopt;
        const auto sign = std::uint64_t{1} << 63;
        return StaticValue{nullptr, value.type->isFloating() ? inner->bits ^ sign
                                                             : wrap(0 - inner->bits, *value.type)};
    }
    default: return std::nullopt;
    }
}

} // namespace diorama::c
