#include "core/c/codegen/function_compiler.h"
#include "core/c/syntax/constants.h"

namespace diorama::c {
namespace {

/// The operator that gives the same answer with its operands exchanged.
Operator mirrored(Operator op) {
    switch (op) {
    case Operator::Less: return Operator::Greater;
    case Operator::LessEqual: return Operator::GreaterEqual;
    case Operator::Greater: return Operator::Less;
    case Operator::GreaterEqual: return Operator::LessEqual;
    default: return op;
    }
}

bool isEquality(Operator op) {
    return op == Operator::Equal || op == Operator::NotEqual;
}

bool givesTruth(const Expr& expr) {
    return expr.is(ExprKind::Compare) || expr.is(ExprKind::Both) || expr.is(ExprKind::Either);
}

/// Equal, signed less and unsigned less stand in that order from `equal` on.
Op integerJump(Op equal, Operator op, const Type& type) {
    if (isEquality(op))
        return equal;
    return opAfter(equal, type.isSigned ? 1 : 2);
}

} // namespace

void FunctionCompiler::jump(Label target) {
    out_.jump({Op::Jump}, target);
}

void FunctionCompiler::branchOnRegisters(Operator op, Register left, Register right, const Type& type,
                                         bool when, Label target) {
    if (op == Operator::Greater || op == Operator::GreaterEqual)
        return branchOnRegisters(mirrored(op), right, left, type, when, target);
    const bool sense = when != (op == Operator::NotEqual);
    if (type.isFloating()) {
        const auto equal = type.isWide() ? Op::JumpEqF64 : Op::JumpEqF32;
        const auto orders = op == Operator::Less ? 1 : 2;
        return out_.jump({opAfter(equal, isEquality(op) ? 0 : orders), sense, left, right}, target);
    }
    if (op == Operator::LessEqual)
        return branchOnRegisters(Operator::Less, right, left, type, !when, target);
    out_.jump({integerJump(type.isWide() ? Op::JumpEq64 : Op::JumpEq32, op, type), sense, left, right},
              target);
}

void FunctionCompiler::branchOnConstant(Operator op, Register left, std::uint64_t right, const Type& type,
                                        bool when, Label target) {
    const bool includesEqual = op == Operator::LessEqual || op == Operator::Greater;
    const bool isLargest = right == (type.isSigned ? 0x7FFFFFFFU : 0xFFFFFFFFU);
    if (type.isWide() || type.isFloating() || (includesEqual && isLargest)) {
        const auto inUse = out_.registersInUse();
        const auto held = out_.push();
        loadConstant(held, machineBits(right, type));
        branchOnRegisters(op, left, held, type, when, target);
        return out_.releaseRegisters(inUse);
    }
    const bool isOpposite =
        op == Operator::NotEqual || op == Operator::Greater || op == Operator::GreaterEqual;
    out_.jump({integerJump(Op::JumpEqImm, op, type), when != isOpposite, left, 0,
               static_cast<std::int32_t>(right + (includesEqual ? 1 : 0))},
              target);
}

void FunctionCompiler::branchOnComparison(const Expr& test, bool when, Label target) {
    const bool swaps = test.a->isConstant();
    const auto& left = swaps ? *test.b : *test.a;
    const auto& right = swaps ? *test.a : *test.b;
    const auto op = swaps ? mirrored(test.op) : test.op;
    if (isEquality(op) && right.isConstant() && right.bits == 0 && givesTruth(left))
        return branch(left, when == (op == Operator::NotEqual), target);
    const auto first = value(left);
    if (right.isConstant()) {
        out_.at(test.span);
        return branchOnConstant(op, first, right.bits, *left.type, when, target);
    }
    const auto second = value(right);
    out_.at(test.span);
    branchOnRegisters(op, first, second, *left.type, when, target);
}

void FunctionCompiler::branch(const Expr& test, bool when, Label target) {
    const auto inUse = out_.registersInUse();
    if (test.isConstant()) {
        if (isTrue(test) == when)
            jump(target);
    } else if (test.is(ExprKind::Compare)) {
        branchOnComparison(test, when, target);
    } else if (test.is(ExprKind::Both) || test.is(ExprKind::Either)) {
        const bool decisive = test.is(ExprKind::Either);
        const auto past = out_.newLabel();
        branch(*test.a, decisive, decisive == when ? target : past);
        branch(*test.b, when, target);
        out_.mark(past);
    } else if (test.is(ExprKind::Cast) && givesTruth(*test.a)) {
        branch(*test.a, when, target);
    } else {
        const auto held = value(test);
        branchOnConstant(Operator::NotEqual, held, 0, *test.type, when, target);
    }
    out_.releaseRegisters(inUse);
}

} // namespace diorama::c
