// Arithmetic at compile time, on numbers held as in `Expr::bits`.
#pragma once

#include "core/c/syntax/tree.h"

namespace diorama::c {

std::uint64_t convertConstant(std::uint64_t bits, const Type& from, const Type& to);

/// Empty for an integer divided by zero. A comparison gives 0 or 1.
std::optional<std::uint64_t> foldOperator(Operator op, std::uint64_t left, std::uint64_t right,
                                          const Type& type);

bool isTrue(const Expr& constant);

/// A value that is known once the program is linked.
struct StaticValue {
    /// If set, `bits` is added to its address.
    Symbol* symbol = nullptr;
    std::uint64_t bits = 0;
};

std::optional<StaticValue> staticValue(const Expr& value);

} // namespace diorama::c
