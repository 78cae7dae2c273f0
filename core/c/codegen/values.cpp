#include "core/c/codegen/function_compiler.h"

namespace diorama::c {
namespace {

Op integerOp(Operator op, bool isSigned) {
    switch (op) {
    case Operator::Add: return Op::Add32;
    case Operator::Subtract: return Op::Sub32;
    case Operator::Multiply: return Op::Mul32;
    case Operator::Divide: return isSigned ? Op::DivS32 : Op::DivU32;
    case Operator::Remainder: return isSigned ? Op::RemS32 : Op::RemU32;
    case Operator::And: return Op::And32;
    case Operator::Or: return Op::Or32;
    case Operator::Xor: return Op::Xor32;
    case Operator::ShiftLeft: return Op::Shl32;
    default: return isSigned ? Op::ShrS32 : Op::ShrU32;
    }
}

/// The same integer operation in the family that starts at `add`.
Op inFamily(Op add, Op op32) {
    return opAfter(add, static_cast<int>(op32) - static_cast<int>(Op::Add32));
}

bool commutes(Operator op) {
    return op == Operator::Add || op == Operator::Multiply || op == Operator::And || op == Operator::Or ||
           op == Operator::Xor;
}

/// Whether the result can leave the range of its operands' type.
bool canOverflow(Operator op, const Type& type) {
    return op <= Operator::Multiply || op == Operator::ShiftLeft || (op == Operator::Divide && type.isSigned);
}

bool holdsAllOf(const Type& wider, const Type& narrower) {
    if (wider.size() == narrower.size())
        return wider.isSigned == narrower.isSigned;
    return wider.size() > narrower.size() && (wider.isSigned || !narrower.isSigned);
}

Instruction withBits(Op op, Register target, Register source, std::uint64_t bits) {
    return {op, target, source, 0, static_cast<std::int32_t>(bits), static_cast<std::int32_t>(bits >> 32)};
}

Op toFloating(const Type& from, const Type& to) {
    if (from.isWide() && to.isWide())
        return from.isSigned ? Op::S64ToF64 : Op::U64ToF64;
    if (from.isWide())
        return from.isSigned ? Op::S64ToF32 : Op::U64ToF32;
    const bool fitsSigned = from.isSigned || from.size() < 4;
    if (to.isWide())
        return fitsSigned ? Op::S32ToF64 : Op::U32ToF64;
    return fitsSigned ? Op::S32ToF32 : Op::U32ToF32;
}

} // namespace

std::optional<Register> FunctionCompiler::registerOf(const Expr& expr) const {
    if (!expr.is(ExprKind::Variable) || expr.symbol->isIndirect)
        return std::nullopt;
    const auto home = homes_.find(expr.symbol);
    return home == homes_.end() ? std::nullopt : home->second.held;
}

Register FunctionCompiler::scratch(Register target) {
    return out_.holdsVariable(target) ? out_.push() : target;
}

void FunctionCompiler::move(Register target, Register source) {
    if (target != source)
        out_.add({Op::Move, target, source});
}

Register FunctionCompiler::value(const Expr& expr, Register target) {
    const auto inUse = out_.registersInUse();
    auto result = compute(expr, target);
    if (result >= inUse)
        move(target, std::exchange(result, target));
    out_.releaseRegisters(inUse);
    return result;
}

Register FunctionCompiler::value(const Expr& expr) {
    const auto held = registerOf(expr);
    return held ? *held : value(expr, out_.push());
}

void FunctionCompiler::valueInto(const Expr& expr, Register target) {
    move(target, value(expr, target));
}

void FunctionCompiler::discard(const Expr& expr) {
    const auto inUse = out_.registersInUse();
    switch (expr.kind) {
    case ExprKind::Assign: assign(expr, std::nullopt); break;
    case ExprKind::Update:
    case ExprKind::PostUpdate: update(expr, std::nullopt); break;
    case ExprKind::Cast: discard(*expr.a); break;
    case ExprKind::Sequence:
        discard(*expr.a);
        discard(*expr.b);
        break;
    case ExprKind::Choose: choose(expr, std::nullopt); break;
    default:
        if (!expr.isConstant())
            value(expr);
    }
    out_.releaseRegisters(inUse);
}

void FunctionCompiler::loadConstant(Register target, std::uint64_t bits) {
    out_.add(withBits(Op::Const, target, 0, bits));
}

void FunctionCompiler::constant(const Expr& expr, Register target) {
    const std::uint64_t literal = linker_.addLiteral(expr);
    const auto bits = machineBits(expr.bits, *expr.type);
    out_.add(withBits(literal != 0 ? Op::Literal : Op::Const, target, 0, bits | literal << 32));
}

void FunctionCompiler::withImmediate(Op op32, bool isWide, Register target, Register source,
                                     std::uint64_t bits) {
    if (!isWide)
        return out_.add(withBits(inFamily(Op::AddImm, op32), target, source, bits & 0xFFFFFFFF));
    const auto held = out_.push();
    loadConstant(held, bits);
    out_.add({inFamily(Op::Add64, op32), target, source, held});
    out_.releaseRegisters(held);
}

Register FunctionCompiler::extend(Register target, Register source, const Type& type) {
    if (type.size() >= 4)
        return source;
    out_.add(
        {opAfter(type.size() == 1 ? Op::ExtendS8 : Op::ExtendS16, type.isSigned ? 0 : 1), target, source});
    return target;
}

Register FunctionCompiler::convertFloating(Register target, Register source, const Type& from,
                                           const Type& to) {
    const auto step = [&](Op op) { out_.add({op, target, std::exchange(source, target)}); };
    const bool fitsSigned = to.isInteger() && !to.isWide() && (to.isSigned || to.size() < 4);
    if (!from.isFloating()) {
        step(toFloating(from, to));
    } else if (to.isFloating()) {
        if (from.isWide() != to.isWide())
            step(to.isWide() ? Op::F32ToF64 : Op::F64ToF32);
    } else if (fitsSigned) {
        step(from.isWide() ? Op::F64ToS32 : Op::F32ToS32);
        extend(target, target, to);
    } else {
        if (!from.isWide())
            step(Op::F32ToF64);
        const auto wide = to.isSigned ? Op::F64ToS64 : Op::F64ToU64;
        step(to.isWide() ? wide : Op::F64ToU32);
    }
    return source;
}

Register FunctionCompiler::convert(Register target, Register source, const Type& from, const Type& to) {
    if (!to.isScalar())
        return source;
    if (from.isFloating() || to.isFloating())
        return convertFloating(target, source, from, to);
    if (from.isWide() != to.isWide()) {
        const auto widen = from.isSigned ? Op::S32To64 : Op::U32To64;
        out_.add({to.isWide() ? widen : Op::Wrap64, target, source});
        source = target;
    }
    return holdsAllOf(to, from) ? source : extend(target, source, to);
}

void FunctionCompiler::binary(const Expr& expr, Register target, bool extends) {
    const auto& type = *expr.type;
    const bool swaps = expr.a->isConstant() && commutes(expr.op);
    const auto& right = swaps ? *expr.a : *expr.b;
    const auto first = value(swaps ? *expr.b : *expr.a, scratch(target));
    const auto second = right.isConstant() ? Register{0} : value(right);
    out_.at(expr.span);
    if (type.isFloating()) {
        const auto plain = type.isWide() ? Op::AddF64 : Op::AddF32;
        const auto immediate = type.isWide() ? Op::AddF64Imm : Op::AddF32Imm;
        const auto op = opAfter(right.isConstant() ? immediate : plain, static_cast<int>(expr.op));
        return out_.add(right.isConstant() ? withBits(op, target, first, machineBits(right.bits, type))
                                           : Instruction{op, target, first, second});
    }
    const auto op = integerOp(expr.op, type.isSigned);
    if (right.isConstant())
        withImmediate(op, type.isWide(), target, first, right.bits);
    else
        out_.add({inFamily(type.isWide() ? Op::Add64 : Op::Add32, op), target, first, second});
    if (extends && canOverflow(expr.op, type))
        extend(target, target, type);
}

Register FunctionCompiler::choose(const Expr& expr, std::optional<Register> target) {
    const auto otherwise = out_.newLabel();
    const auto end = out_.newLabel();
    branch(*expr.a, false, otherwise);
    target ? valueInto(*expr.b, *target) : discard(*expr.b);
    jump(end);
    out_.mark(otherwise);
    target ? valueInto(*expr.c, *target) : discard(*expr.c);
    out_.mark(end);
    return target.value_or(0);
}

void FunctionCompiler::passVariadic(std::span<const Expr* const> arguments, Register target) {
    std::vector<std::uint64_t> offsets{0};
    for (const auto* argument : arguments)
        offsets.push_back(offsets.back() + roundUp(argument->type->size(), 8));
    const auto area = out_.reserveFrame(offsets.back());
    for (std::size_t turn = 0; turn < arguments.size(); ++turn) {
        const auto at = model_.argumentsRightToLeft ? arguments.size() - 1 - turn : turn;
        const auto inUse = out_.registersInUse();
        Place slot{.mode = Mode::Local, .offset = static_cast<std::uint32_t>(area + offsets[at])};
        store(value(*arguments[at]), slot, *arguments[at]->type, nullptr);
        out_.releaseRegisters(inUse);
    }
    out_.add({Op::FrameAddress, target, 0, 0, area});
}

Register FunctionCompiler::call(const Expr& expr, Register target) {
    const auto& function = *expr.a->type->base;
    const auto* named =
        expr.a->is(ExprKind::AddressOf) && expr.a->a->is(ExprKind::Variable) ? expr.a->a->symbol : nullptr;
    const std::size_t hidden = expr.type->is(TypeKind::Record) ? 1 : 0;
    const auto fixed = function.isVariadic ? function.parameters.size() : expr.arguments.size();
    const auto operands = fixed + (function.isVariadic ? 1 : 0);

    // The callee's window must start above everything that is still needed.
    const auto window = target + 1U == out_.registersInUse() ? scratch(target) : out_.push();
    while (out_.registersInUse() < window + hidden + operands)
        out_.push();
    const auto pointer = named ? Register{0} : value(*expr.a);
    for (std::size_t turn = 0; turn < operands; ++turn) {
        const auto at = model_.argumentsRightToLeft ? operands - 1 - turn : turn;
        const auto slot = static_cast<Register>(window + hidden + at);
        if (at < fixed)
            valueInto(*expr.arguments[at], slot);
        else
            passVariadic(std::span(expr.arguments).subspan(fixed), slot);
    }
    if (expr.b)
        valueInto(*expr.b, window);
    out_.at(expr.span);
    if (hidden != 0 && !expr.b)
        out_.add({Op::FrameAddress, window, 0, 0, out_.reserveFrame(expr.type->size())});
    if (!named) {
        out_.add({Op::CallPointer, window, pointer});
        return window;
    }
    const auto id = linker_.functionId(*named, expr.span);
    linker_.noteCall(expr, *named);
    out_.add({linker_.hasCode(id) ? Op::Call : Op::CallNative, window, 0, 0, static_cast<std::int32_t>(id)});
    return window;
}

Register FunctionCompiler::compute(const Expr& expr, Register target) {
    switch (expr.kind) {
    case ExprKind::Constant: constant(expr, target); return target;
    case ExprKind::Variable:
    case ExprKind::Member:
    case ExprKind::Dereference:
    case ExprKind::Compound: {
        if (const auto held = registerOf(expr))
            return *held;
        auto place = placeOf(expr, Access::Read);
        out_.at(expr.span);
        if (!expr.type->isScalar())
            return addressOf(place, target);
        load(target, place, *expr.type, expr.isBitField() ? expr.member : nullptr);
        return target;
    }
    case ExprKind::AddressOf:
    case ExprKind::Offset: return addressOf(pointee(expr, Access::None), target);
    case ExprKind::Cast: return convert(target, value(*expr.a, target), *expr.a->type, *expr.type);
    case ExprKind::Negate: {
        const auto narrow = expr.type->isFloating() ? Op::NegF32 : Op::Neg32;
        out_.add({opAfter(narrow, expr.type->isWide() ? 1 : 0), target, value(*expr.a, target)});
        extend(target, target, *expr.type);
        return target;
    }
    case ExprKind::Binary: binary(expr, target); return target;
    case ExprKind::Compare:
    case ExprKind::Both:
    case ExprKind::Either: {
        const auto result = scratch(target);
        const auto end = out_.newLabel();
        loadConstant(result, 1);
        branch(expr, true, end);
        loadConstant(result, 0);
        out_.mark(end);
        return result;
    }
    case ExprKind::Choose: return choose(expr, target);
    case ExprKind::Sequence: discard(*expr.a); return value(*expr.b, target);
    case ExprKind::Bind: {
        const auto held = out_.push();
        valueInto(*expr.a, held);
        homes_[expr.symbol] = {held};
        return value(*expr.b, target);
    }
    case ExprKind::Assign: return assign(expr, target);
    case ExprKind::Update:
    case ExprKind::PostUpdate: return update(expr, target);
    case ExprKind::Clear: {
        const auto object = addressOf(placeOf(*expr.a, Access::Write), out_.push());
        out_.at(expr.span);
        out_.add({Op::Zero, object, 0, 0, static_cast<std::int32_t>(expr.a->type->size())});
        return target;
    }
    case ExprKind::Call: return call(expr, target);
    case ExprKind::Statements: return compileBlock(*expr.block, expr.a, target);
    case ExprKind::Allocate: out_.add({Op::Allocate, target, value(*expr.a, target)}); return target;
    case ExprKind::Trap:
        out_.at(expr.span);
        out_.add({Op::Trap}, expr.message);
        return target;
    }
    return target;
}

} // namespace diorama::c
