#include "core/c/allowance.h"
#include "core/c/codegen/function_compiler.h"

#include <algorithm>

namespace diorama::c {
namespace {

bool fitsRegister(const Symbol& local) {
    return local.type->isScalar() && !local.isAddressed;
}

/// A table pays from a few cases on, unless it would be mostly gaps.
bool suitsTable(std::span<const Case> cases, const Type& type) {
    return !type.isWide() && cases.size() >= 4 &&
           cases.back().high - cases.front().low < cases.size() * 4 + 16;
}

} // namespace

void FunctionCompiler::house(const Symbol& local) {
    if (fitsRegister(local) || local.isIndirect)
        homes_[&local] = {out_.push(true)};
    else
        homes_[&local] = {std::nullopt, out_.reserveFrame(local.type->size())};
}

void FunctionCompiler::showToDebugger(const Symbol& local, Span declaration) {
    if (local.name.empty())
        return;
    const auto& home = homes_[&local];
    out_.addLocal({.name = std::string(local.name),
                   .type = local.type,
                   .span = declaration,
                   .held = home.held,
                   .isIndirect = local.isIndirect,
                   .frameOffset = home.frameOffset});
}

bool FunctionCompiler::isPlaceToStop(const Stmt& statement) const {
    switch (statement.kind) {
    case StmtKind::Nested:
    case StmtKind::Mark:
    case StmtKind::SaveStack:
    case StmtKind::RestoreStack: return false;
    // The jump over an `else` has the place of its `if`, which has been passed.
    case StmtKind::Jump: return statement.value || out_.isAfterStatements(statement.span);
    default: return true;
    }
}

void FunctionCompiler::receiveParameters(const Symbol& function) {
    if (function.type->base->is(TypeKind::Record))
        homes_[body_->resultAddress] = {out_.push(true)};
    for (const auto* parameter : body_->parameters)
        homes_[parameter] = {out_.push(true)};
    if (body_->variadicArguments)
        house(*body_->variadicArguments);
    const auto inUse = out_.registersInUse();
    for (const auto* parameter : body_->parameters) {
        if (fitsRegister(*parameter) || parameter->isIndirect)
            continue;
        const auto passed = homes_[parameter].held.value_or(0);
        house(*parameter);
        auto place = placeOf(*parameter, parameter->span);
        store(passed, place, *parameter->type, nullptr);
        out_.releaseRegisters(inUse);
    }
}

void FunctionCompiler::compile(const Symbol& function) {
    body_ = function.body;
    out_.at(function.span);
    receiveParameters(function);
    const auto locals = out_.localCount();
    for (const auto* parameter : body_->parameters)
        showToDebugger(*parameter, {});
    writtenBlock_ = &body_->block;
    compileBlock(body_->block);
    out_.at(body_->end);
    out_.startStatement(body_->end);
    compileReturn(nullptr);
    out_.endLocals(locals);
}

Register FunctionCompiler::compileBlock(const Block& block, const Expr* result, Register target) {
    const auto registers = out_.registersInUse();
    const auto frame = out_.frameInUse();
    const auto locals = out_.localCount();
    const bool isWritten = &block == writtenBlock_;
    for (const auto* local : block.locals) {
        house(*local);
        showToDebugger(*local, local->span);
    }
    for (const auto& statement : block.statements) {
        const auto inUse = out_.registersInUse();
        out_.at(statement.span);
        if (isWritten && isPlaceToStop(statement))
            out_.startStatement(statement.span);
        writtenBlock_ = isWritten ? statement.block : nullptr;
        compileStatement(statement);
        out_.releaseRegisters(inUse);
    }
    if (result)
        valueInto(*result, target);
    if (block.savedStack)
        out_.add({Op::RestoreStack, 0, homes_[block.savedStack].held.value_or(0)});
    out_.releaseRegisters(registers);
    // The function's own can still be seen at its closing brace.
    if (&block != &body_->block)
        out_.endLocals(locals);
    // The result may be the address of one of the block's locals.
    if (!result || result->type->isScalar())
        out_.releaseFrame(frame);
    return target;
}

void FunctionCompiler::compileReturn(const Expr* value) {
    if (!value) {
        const auto zero = out_.push();
        loadConstant(zero, 0);
        return out_.add({Op::Return, 0, zero});
    }
    const auto result = this->value(*value);
    if (value->type->is(TypeKind::Record))
        out_.add({Op::Copy, 0, result, 0, static_cast<std::int32_t>(value->type->size())});
    out_.add({Op::Return, 0, value->type->is(TypeKind::Record) ? Register{0} : result});
}

void FunctionCompiler::compileStatement(const Stmt& statement) {
    const auto held = statement.symbol ? homes_[statement.symbol].held.value_or(0) : Register{0};
    switch (statement.kind) {
    case StmtKind::Evaluate: return discard(*statement.value);
    case StmtKind::Declare:
        if (statement.value)
            valueInto(*statement.value, held);
        return initialise(*statement.symbol);
    case StmtKind::Nested: compileBlock(*statement.block); return;
    case StmtKind::Mark: return out_.mark(statement.label);
    case StmtKind::Jump:
        return statement.value ? branch(*statement.value, statement.when, statement.label)
                               : jump(statement.label);
    case StmtKind::Switch:
        return dispatch(value(*statement.value), *statement.value->type, statement.cases, statement.label);
    case StmtKind::JumpToValue: {
        Allowance::spendSteps(body_->labelsWithAddress.size());
        std::vector<Case> cases;
        for (const auto label : std::set(body_->labelsWithAddress.begin(), body_->labelsWithAddress.end()))
            cases.push_back({label + 1, label + 1, label});
        const auto nowhere = out_.newLabel();
        dispatch(value(*statement.value), *statement.value->type, cases, nowhere);
        out_.mark(nowhere);
        return out_.add({Op::Trap}, "'goto' through a pointer that is no label of this function");
    }
    case StmtKind::Return: return compileReturn(statement.value);
    case StmtKind::SaveStack: return out_.add({Op::SaveStack, held});
    case StmtKind::RestoreStack: return out_.add({Op::RestoreStack, 0, held});
    }
}

void FunctionCompiler::initialise(const Symbol& local) {
    if (!local.initial)
        return;
    const auto inUse = out_.registersInUse();
    const auto& parts = *local.initial;
    const bool setsAll =
        parts.size() == 1 && !parts[0].bitField && parts[0].type->size() == local.type->size();
    if (!setsAll && local.type->isAggregate())
        out_.add({Op::Zero, addressOf(placeOf(local, local.span), out_.push()), 0, 0,
                  static_cast<std::int32_t>(local.type->size())});
    for (const auto& part : parts) {
        out_.releaseRegisters(inUse);
        if (const auto held = homes_[&local].held; held && !local.isIndirect) {
            valueInto(*part.value, *held);
            continue;
        }
        const auto source = value(*part.value);
        auto place = placeOf(local, local.span);
        place.offset += part.offset;
        out_.at(part.value->span);
        store(source, place, *part.type, part.bitField);
    }
    out_.releaseRegisters(inUse);
}

void FunctionCompiler::dispatchByTable(Register value, std::span<const Case> cases, Label otherwise) {
    const auto first = cases.front().low;
    const auto count = cases.back().high - first + 1;
    out_.add({Op::Switch, 0, value, 0, static_cast<std::int32_t>(first), static_cast<std::int32_t>(count)});
    std::uint64_t step = 0;
    for (const auto& entry : cases)
        for (; step <= entry.high - first; ++step)
            jump(step < entry.low - first ? otherwise : entry.label);
    jump(otherwise);
}

void FunctionCompiler::dispatch(Register value, const Type& type, std::span<const Case> cases,
                                Label otherwise) {
    if (suitsTable(cases, type))
        return dispatchByTable(value, cases, otherwise);
    if (cases.size() > 4) {
        const auto half = cases.size() / 2;
        const auto upper = out_.newLabel();
        branchOnConstant(Operator::Less, value, cases[half].low, type, false, upper);
        dispatch(value, type, cases.first(half), otherwise);
        out_.mark(upper);
        return dispatch(value, type, cases.subspan(half), otherwise);
    }
    for (const auto& entry : cases) {
        if (entry.low != entry.high)
            branchOnConstant(Operator::Less, value, entry.low, type, true, otherwise);
        branchOnConstant(entry.low == entry.high ? Operator::Equal : Operator::LessEqual, value, entry.high,
                         type, true, entry.label);
    }
    jump(otherwise);
}

} // namespace diorama::c
