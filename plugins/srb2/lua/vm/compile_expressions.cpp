#include "plugins/srb2/lua/arithmetic.h"
#include "plugins/srb2/lua/vm/routine_compiler.h"

#include <algorithm>
#include <utility>

namespace diorama::srb2::lua {
namespace {

using Form = Expression::Kind;
using Use = Outline::GlobalUse::Kind;

constexpr int itemsAtOnce = 32;
constexpr std::size_t longestRoutineName = 250;

bool givesSeveral(const Expression& written) {
    return written.kind == Form::Call || written.kind == Form::MethodCall || written.kind == Form::Varargs;
}

bool isLogic(const Expression& written) {
    return written.kind == Form::Binary && (written.op == Operator::And || written.op == Operator::Or);
}

bool isComparison(const Expression& written) {
    return written.kind == Form::Binary && written.op >= Operator::Less && written.op <= Operator::NotEqual;
}

bool isNot(const Expression& written) {
    return written.kind == Form::Unary && written.op == Operator::Not;
}

/// What the game's compiler works out, which leaves out the binary operators on bits.
std::optional<std::int32_t> knownNumber(const Expression& written) {
    if (written.kind == Form::Number)
        return written.number;
    if (written.kind == Form::Brackets)
        return knownNumber(written.operands.front());
    constexpr Operator folded[] = {Operator::Add,    Operator::Subtract,  Operator::Multiply,
                                   Operator::Divide, Operator::Remainder, Operator::Power,
                                   Operator::Negate, Operator::BitNot};
    if ((written.kind != Form::Unary && written.kind != Form::Binary) ||
        !std::ranges::count(folded, written.op))
        return std::nullopt;
    const auto right = knownNumber(written.operands.back());
    const auto left = right && written.kind == Form::Binary ? knownNumber(written.operands.front()) : right;
    return left && !dividesByZero(written.op, *right) ? std::optional(calculate(written.op, *left, *right))
                                                      : std::nullopt;
}

} // namespace

RoutineCompiler::Register RoutineCompiler::pushed(const Expression& written) {
    const auto place = free_;
    if (givesSeveral(written))
        pushResults(written, 1);
    else
        into(written, take(written.span));
    return place;
}

RoutineCompiler::Operand RoutineCompiler::operand(const Expression& written) {
    const auto& named = written.kind == Form::Target ? *targets_[written.number].written : written;
    const auto* local = named.kind == Form::Name ? findLocal(named.text) : nullptr;
    if (!local)
        return {pushed(written)};
    if (local->initialiser && runsOnce())
        file_.outline.initialisers[&named] = local->initialiser;
    return {local->place, local->isCell};
}

RoutineCompiler::Register RoutineCompiler::opened(Operand operand, Span span) {
    if (!operand.isCell)
        return operand.place;
    const auto place = take(span);
    emit(Op::GetCell, span, place, operand.place);
    return place;
}

int RoutineCompiler::pushList(std::span<const Expression> list, int wanted, Span span) {
    const auto first = free_;
    for (const auto& written : list) {
        if (&written != &list.back() || !givesSeveral(written)) {
            pushed(written);
            continue;
        }
        pushResults(written, wanted == all ? all : std::max(wanted - (free_ - first), 0));
        if (wanted == all)
            return all;
    }
    if (wanted == all)
        return free_ - first;
    if (const auto missing = wanted - (free_ - first); missing > 0)
        emit(Op::Nil, span, take(span, missing), 0, 0, missing);
    free_ = first + wanted;
    return wanted;
}

void RoutineCompiler::pushResults(const Expression& written, int wanted, Op call) {
    const auto first = free_;
    if (written.kind == Form::Varargs) {
        emit(Op::Varargs, written.span, first, 0, wanted + 1);
    } else {
        const auto& callee = written.operands.front();
        const auto arguments = std::span(written.operands).subspan(1);
        const bool isMethod = written.kind == Form::MethodCall;
        auto span = callee.span;
        if (isMethod) {
            take(span);
            emit(Op::GetField, span, first, pushed(callee), 0, stringNumber(written.text));
            span = written.span;
        } else {
            pushed(callee);
            if (isGlobal(callee))
                file_.outline.globals.back().kind = Use::Call;
            else if (callee.kind == Form::Index && callee.operands[1].kind == Form::String &&
                     isGlobal(callee.operands[0]))
                file_.outline.globals.push_back(
                    {Use::Call, callee.operands[0].text + '.' + callee.operands[1].text, span});
        }
        // A hook is known by its kind.
        nextName_ =
            !arguments.empty() && arguments.front().kind == Form::String ? arguments.front().text : "";
        const auto count = pushList(arguments, all, written.span);
        emit(call, span, first, count == all ? 0 : count + isMethod + 1, wanted + 1);
    }
    free_ = first;
    take(written.span, std::max(wanted, 0));
}

void RoutineCompiler::readName(const Expression& written, Register result) {
    if (findLocal(written.text)) {
        const auto local = operand(written);
        emit(local.isCell ? Op::GetCell : Op::Move, written.span, result, local.place);
    } else if (const auto capture = findCapture(written.text, written.span)) {
        emit(Op::GetCapture, written.span, result, 0, 0, *capture);
    } else {
        file_.outline.globals.push_back({Use::Read, written.text, written.span});
        emit(Op::GetGlobal, written.span, result, 0, 0, stringNumber(written.text));
    }
}

void RoutineCompiler::read(const Target& target, Register result) {
    const auto& written = *target.written;
    if (written.kind == Form::Name)
        return readName(written, result);
    const auto span = written.operands[0].span;
    const auto owner = opened(target.owner, span);
    if (target.key)
        emit(Op::GetIndex, span, result, owner, opened(*target.key, span));
    else
        emit(Op::GetField, span, result, owner, 0, stringNumber(written.operands[1].text));
}

void RoutineCompiler::closure(const Expression& written, Register result) {
    const auto& function = *written.function;
    const auto routine =
        RoutineCompiler(file_, this)
            .compile(function.parameters, function.takesVarargs, function.body,
                     nextName_.empty() ? "function" : nextName_.substr(0, longestRoutineName), written.span);
    emit(Op::Closure, written.span, result, 0, 0, static_cast<std::int32_t>(routine));
}

void RoutineCompiler::table(const Expression& written, Register result) {
    const auto& items = written.operands;
    const auto keys = std::ranges::count(items, Form::Pair, &Expression::kind);
    auto& constructors = file_.outline.constructors;
    if (runsOnce())
        constructors.push_back(&written);
    const auto made = take(written.span);
    emit(Op::NewTable, written.span, made,
         static_cast<int>(std::min<std::ptrdiff_t>(std::ssize(items) - keys, 255)),
         static_cast<int>(std::min<std::ptrdiff_t>(keys, 255)),
         runsOnce() ? static_cast<int>(constructors.size()) : 0);
    std::int32_t stored = 0;
    const auto flush = [&](int count) {
        if (count != 0)
            emit(Op::SetItems, written.span, made, count + 1, 0, stored + 1);
        stored += count;
        free_ = made + 1;
    };
    for (const auto& item : items) {
        const auto free = free_;
        nextName_ = item.kind == Form::Pair ? item.operands[0].text : "";
        if (item.kind == Form::Pair && item.operands[0].kind == Form::String) {
            emit(Op::SetField, item.span, inRegister(item.operands[1]), made, 0,
                 stringNumber(item.operands[0].text));
            free_ = free;
        } else if (item.kind == Form::Pair) {
            const auto key = inRegister(item.operands[0]);
            emit(Op::SetIndex, item.span, inRegister(item.operands[1]), made, key);
            free_ = free;
        } else if (&item == &items.back() && givesSeveral(item)) {
            pushResults(item, all);
            flush(all);
        } else if (pushed(item) - made == itemsAtOnce) {
            flush(itemsAtOnce);
        }
    }
    flush(free_ - made - 1);
    emit(Op::Move, written.span, result, made);
}

void RoutineCompiler::arithmetic(const Expression& written, Register result) {
    const auto span = written.span;
    const auto op = written.op;
    const auto left = operand(written.operands.front());
    if (written.kind == Form::Unary) {
        const auto only = opened(left, span);
        emit(op == Operator::Length ? Op::Length : Op::Arithmetic, span, result, only, only,
             static_cast<int>(op));
        return;
    }
    const auto known = knownNumber(written.operands.back());
    const auto quick = op == Operator::Add                   ? std::pair(Op::Add, Op::AddNumber)
                       : op == Operator::Subtract            ? std::pair(Op::Subtract, Op::SubtractNumber)
                       : op == Operator::Multiply            ? std::pair(Op::Multiply, Op::MultiplyNumber)
                       : op == Operator::Divide && known > 0 ? std::pair(Op::Arithmetic, Op::DivideNumber)
                                                             : std::pair(Op::Arithmetic, Op::Arithmetic);
    if (known && quick.second != Op::Arithmetic) {
        emit(quick.second, span, result, opened(left, span), 0, *known);
        return;
    }
    const auto right = inRegister(written.operands.back());
    emit(quick.first, span, result, opened(left, span), right, static_cast<int>(op));
}

void RoutineCompiler::join(const Expression& written, Register result) {
    const auto first = free_;
    const auto* rest = &written;
    for (; rest->kind == Form::Binary && rest->op == Operator::Concatenate; rest = &rest->operands.back())
        pushed(rest->operands.front());
    emit(Op::Join, written.span, result, first, pushed(*rest));
}

void RoutineCompiler::compare(const Expression& written, bool jumpsIf, Jumps& jumps) {
    const auto early = operand(written.operands.front());
    auto right = inRegister(written.operands.back());
    auto left = opened(early, written.span);
    const auto op = written.op;
    if (op == Operator::Greater || op == Operator::GreaterOrEqual)
        std::swap(left, right);
    jumps.push_back(emit(op == Operator::Equal || op == Operator::NotEqual ? Op::JumpIfEqual
                         : op == Operator::Less || op == Operator::Greater ? Op::JumpIfLess
                                                                           : Op::JumpIfNotAbove,
                         written.span, left, right, jumpsIf != (op == Operator::NotEqual)));
}

void RoutineCompiler::test(const Expression& written, const Test& how, Jumps& jumps) {
    const auto free = free_;
    if (written.kind == Form::Brackets) {
        test(written.operands.front(), how, jumps);
    } else if (isLogic(written)) {
        const bool settledBy = written.op == Operator::Or;
        const auto zero = settledBy ? Zero::IsFalse : Zero::IsTrue;
        Jumps skips;
        if (settledBy == how.jumpsIf)
            test(written.operands.front(), {settledBy, zero, how.keep}, jumps);
        else
            test(written.operands.front(), {settledBy, zero}, skips);
        test(written.operands.back(), how, jumps);
        land(skips);
    } else if (how.zero == Zero::IsTrue && knownNumber(written)) {
        if (how.jumpsIf && how.keep)
            into(written, *how.keep);
        if (how.jumpsIf)
            jumps.push_back(emit(Op::Jump, written.span));
    } else if (how.keep) {
        into(written, *how.keep);
        jumps.push_back(emit(Op::JumpIf, written.span, *how.keep, 0, how.jumpsIf));
    } else if (isNot(written)) {
        test(written.operands.front(), {!how.jumpsIf}, jumps);
    } else if (isComparison(written)) {
        compare(written, how.jumpsIf, jumps);
    } else {
        jumps.push_back(emit(Op::JumpIf, written.span, inRegister(written), 0, how.jumpsIf));
    }
    free_ = free;
}

// The result may be a local that the expression reads, so it is written last.
void RoutineCompiler::into(const Expression& written, Register result) {
    const auto free = free_;
    const auto span = written.span;
    Jumps jumps;
    if (const auto known = knownNumber(written)) {
        emit(Op::Number, span, result, 0, 0, *known);
    } else if (isLogic(written)) {
        const bool isLocal = std::ranges::count(locals_, result, &Local::place) != 0;
        const auto work = isLocal ? take(span) : result;
        const bool isOr = written.op == Operator::Or;
        test(written.operands.front(), {isOr, isOr ? Zero::IsFalse : Zero::IsTrue, work}, jumps);
        into(written.operands.back(), work);
        land(jumps);
        if (isLocal)
            emit(Op::Move, span, result, work);
    } else if (isNot(written) || isComparison(written)) {
        test(written, {}, jumps);
        emit(Op::Boolean, span, result, 0, 0, 1);
        emit(Op::Jump, span, 0, 0, 0, 1);
        land(jumps);
        emit(Op::Boolean, span, result);
    } else {
        switch (written.kind) {
        case Form::Nil: emit(Op::Nil, span, result, 0, 0, 1); break;
        case Form::True:
        case Form::False: emit(Op::Boolean, span, result, 0, 0, written.kind == Form::True); break;
        case Form::String: emit(Op::String, span, result, 0, 0, stringNumber(written.text)); break;
        case Form::Name: readName(written, result); break;
        case Form::Target: read(targets_[written.number], result); break;
        case Form::Index: read(target(written, false), result); break;
        case Form::Function: closure(written, result); break;
        case Form::Table: table(written, result); break;
        case Form::Brackets: into(written.operands.front(), result); break;
        case Form::Unary:
        case Form::Binary:
            written.op == Operator::Concatenate ? join(written, result) : arithmetic(written, result);
            break;
        default: emit(Op::Move, span, result, pushed(written));
        }
    }
    free_ = free;
}

} // namespace diorama::srb2::lua
