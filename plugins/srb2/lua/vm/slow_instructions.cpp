// The instructions that make things or may call a handler, and the others when their values are unusual.
#include "plugins/srb2/lua/vm/machine.h"

#include <algorithm>
#include <utility>

namespace diorama::srb2::lua {

void Machine::makeClosure(Value* registers, const Instruction& instruction) {
    const auto& captures = program_.routines[static_cast<std::size_t>(instruction.k)]->captures;
    const auto made =
        newClosure(static_cast<std::uint32_t>(instruction.k), static_cast<std::uint32_t>(captures.size()));
    auto* cell = at<Closure>(made.payload()).cells();
    for (const auto& capture : captures) {
        // A `continue` can jump over a local that `until` then uses.
        if (capture.isLocal && registers[capture.index].tag() != Tag::Cell)
            registers[capture.index] = newCell({});
        *cell++ = capture.isLocal ? registers[capture.index].payload()
                                  : at<Closure>(registers[-1].payload()).cells()[capture.index];
    }
    registers[instruction.a] = made;
}

void Machine::execute(const Instruction& i, Value* r) {
    auto& a = r[i.a];
    // Handlers and hooks go above this function's registers.
    const auto* const lastResult = std::exchange(top_, r + frame_->routine->registers);
    const auto tidy = [&] {
        if (wantsCollection())
            collectGarbage();
    };
    const auto calculate = [&](Operator op, Value right) {
        tidy();
        a = arithmetic(op, r[i.b], right);
    };
    switch (i.op) {
    case Op::Nil: std::fill_n(&a, i.k, Value()); return;
    case Op::SetGlobal: return assign(valueOf(shelf(Shelf::Globals)), constants_[i.k], a);
    case Op::SetItems:
        return setItems(tableOf(a), static_cast<std::uint32_t>(i.k),
                        {&a + 1, static_cast<std::size_t>(i.b != 0 ? i.b - 1 : lastResult - (&a + 1))});
    case Op::Stored: return host_.noteAssignment(static_cast<std::size_t>(i.k), r[i.b], r[i.c], a);
    case Op::EndOfFile: return host_.noteEndOfFile();
    case Op::Add: return calculate(Operator::Add, r[i.c]);
    case Op::Subtract: return calculate(Operator::Subtract, r[i.c]);
    case Op::Multiply: return calculate(Operator::Multiply, r[i.c]);
    case Op::AddNumber: return calculate(Operator::Add, number(i.k));
    case Op::SubtractNumber: return calculate(Operator::Subtract, number(i.k));
    case Op::MultiplyNumber: return calculate(Operator::Multiply, number(i.k));
    case Op::DivideNumber: return calculate(Operator::Divide, number(i.k));
    case Op::Arithmetic: return calculate(static_cast<Operator>(i.k), r[i.c]);
    case Op::Length: a = length(r[i.b]); return;
    case Op::Varargs:
        spend(static_cast<std::size_t>(frame_->varargs));
        reserve(&a + frame_->varargs);
        return deliver(&a, r - 1 - frame_->varargs, frame_->varargs, i.c - 1);
    case Op::NewCell: a = newCell(a); return tidy();
    case Op::SetIndex: assign(r[i.b], r[i.c], a); return tidy();
    case Op::Join: a = join(r + i.b, r + i.c); return tidy();
    case Op::NewTable: {
        auto& table = newTable(i.b, i.c);
        table.constructor = static_cast<std::uint32_t>(i.k);
        a = valueOf(table);
        spend(10);
        return tidy();
    }
    case Op::Closure:
        makeClosure(r, i);
        spend(10);
        return tidy();
    default: std::abort();
    }
}

} // namespace diorama::srb2::lua
