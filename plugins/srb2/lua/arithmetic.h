// What the operators do to numbers, in SOC and Lua alike.
#pragma once

#include "plugins/srb2/lua/tree.h"

#include <cmath>
#include <limits>

namespace diorama::srb2::lua {

constexpr bool dividesByZero(Operator op, std::int32_t right) {
    return right == 0 && (op == Operator::Divide || op == Operator::Remainder);
}

/// As the game's processors convert it.
inline std::int32_t cutToNumber(double value) {
    return std::abs(value) < 0x1p31 ? static_cast<std::int32_t>(value)
                                    : std::numeric_limits<std::int32_t>::min();
}

/// It wraps. A unary operator takes `left`.
inline std::int32_t calculate(Operator op, std::int32_t left, std::int32_t right) {
    const auto a = static_cast<std::uint32_t>(left);
    const auto b = static_cast<std::uint32_t>(right);
    const auto wrap = [](std::uint32_t bits) { return static_cast<std::int32_t>(bits); };
    switch (op) {
    case Operator::Add: return wrap(a + b);
    case Operator::Subtract: return wrap(a - b);
    case Operator::BitAnd: return left & right;
    case Operator::BitOr: return left | right;
    case Operator::BitXor: return left ^ right;
    case Operator::Multiply: return wrap(a * b);
    case Operator::Divide: return right == -1 ? wrap(0 - a) : left / right;
    case Operator::Remainder: return right == -1 ? 0 : left % right;
    case Operator::ShiftLeft: return wrap(a << (b & 31));
    case Operator::ShiftRight: return wrap(a >> (b & 31));
    case Operator::Negate: return wrap(0 - a);
    case Operator::BitNot: return ~left;
    default: return cutToNumber(static_cast<float>(std::pow(static_cast<double>(left), right)));
    }
}

} // namespace diorama::srb2::lua
