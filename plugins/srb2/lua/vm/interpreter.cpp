// The instructions. A call from one script function to another stays in one loop, and takes no C++ stack.
#include "plugins/srb2/lua/arithmetic.h"
#include "plugins/srb2/lua/vm/machine.h"

#include <algorithm>
#include <fmt/core.h>

namespace diorama::srb2::lua {

CallFrame* Machine::pushFrame() {
    if (frame_ == lastFrame_)
        fail("stack overflow: functions call each other without end");
    return ++frame_;
}

void Machine::enter(Value* function, int count, int wanted) {
    const auto& routine = *program_.routines[at<Closure>(function->payload()).routine];
    const int varargs = routine.takesVarargs ? std::max(count - routine.parameters, 0) : 0;
    auto* registers = function + 1 + (varargs > 0 ? count + 1 : 0);
    reserve(registers + routine.registers);
    if (varargs > 0)
        std::copy_n(function, routine.parameters + 1, registers - 1);
    for (; count < routine.parameters; ++count)
        registers[count] = {};
    *pushFrame() = {&routine, routine.code.data(), registers, function, wanted, varargs};
    spend(routine.code.size() + 4);
}

void Machine::deliver(Value* to, const Value* from, int count, int wanted) {
    const int total = wanted == all ? count : wanted;
    for (int index = 0; index < total; ++index)
        to[index] = index < count ? from[index] : Value();
    top_ = to + total;
}

bool Machine::callOther(Value* function, int count, int wanted) {
    top_ = function + 1 + count;
    if (function->tag() != Tag::Native && function->tag() != Tag::Handle) {
        const auto handler = handlerOf(*function, Event::Call);
        if (!handler.isFunction())
            fail(fmt::format("{} is {}, not a function", culprit(), describeType(*function)));
        push({});
        std::copy_backward(function, top_ - 1, top_);
        *function = handler;
        ++count;
        if (handler.isClosure()) {
            enter(function, count, wanted);
            return true;
        }
    }
    spend(6 + static_cast<std::size_t>(count));
    Call call{*this, function + 1, count};
    const auto last =
        function->tag() == Tag::Native ? nativeOf(*function).run(call) : host_.call(*function, call);
    auto* const pushed = function + 1 + count;
    if (top_ == pushed && !isYielding_) {
        deliver(function, &last, last != Value::none(), wanted);
    } else {
        if (last != Value::none())
            push(last);
        deliver(function, pushed, static_cast<int>(top_ - pushed), isYielding_ ? all : wanted);
    }
    if (wantsCollection())
        collectGarbage();
    return false;
}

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

inline std::byte* Machine::liveRecord(Value value) const {
    if (value.tag() != Tag::Record)
        return nullptr;
    const auto record = offsetIn(value);
    const bool isLive =
        at<std::uint32_t>(record + library_.idAt) == value.index() && !at<bool>(record + library_.goneAt);
    return isLive ? &at<std::byte>(record) : nullptr;
}

[[gnu::always_inline]] inline Value Machine::getField(Value owner, Value name) {
    const auto& key = stringOf(name);
    if (const auto* record = liveRecord(owner)) {
        if (const auto place = library_.access[key.header.word].readAt)
            return {Tag::Number, *reinterpret_cast<const std::uint32_t*>(record + place)};
        if (const auto custom = *reinterpret_cast<const Offset*>(record + library_.customAt))
            if (const auto* node = findNode(at<Table>(custom), name, key.hash))
                return node->value;
    } else if (owner.isTable()) {
        const auto& table = tableOf(owner);
        if (const auto* node = findNode(table, name, key.hash); node && !node->value.isNil())
            return node->value;
        if (!table.metatable)
            return {};
    }
    top_ = frame_->registers + frame_->routine->registers;
    return index(owner, name);
}

[[gnu::always_inline]] inline void Machine::setField(Value owner, Value name, Value value) {
    const auto& key = stringOf(name);
    Node* node = nullptr;
    if (auto* record = liveRecord(owner)) {
        if (const auto place = library_.access[key.header.word].writeAt; place && value.isNumber()) {
            *reinterpret_cast<std::uint32_t*>(record + place) = value.payload();
            return;
        }
        // The host keeps some fields of its own among the custom ones, and checks what they are given.
        if (const auto custom = *reinterpret_cast<const Offset*>(record + library_.customAt);
            custom && !key.header.word)
            node = findNode(at<Table>(custom), name, key.hash);
    } else if (owner.isTable() && !tableOf(owner).metatable) {
        node = findNode(tableOf(owner), name, key.hash);
    }
    if (node) {
        node->value = value;
        return;
    }
    top_ = frame_->registers + frame_->routine->registers;
    assign(owner, name, value);
}

template <bool Watched>
void Machine::interpret(const CallFrame* floor) {
    CallFrame* frame = nullptr;
    Value* r = nullptr;
    const Instruction* next = nullptr;
    const auto takeFrame = [&] {
        frame = frame_;
        r = frame->registers;
        next = frame->next;
    };
    // Before anything that may call a handler or a hook, which go above this function's registers.
    const auto slowly = [&]() -> Machine& {
        top_ = r + frame->routine->registers;
        return *this;
    };
    const auto tidy = [&] {
        if (wantsCollection())
            collectGarbage();
    };
    const auto calculated = [&](Operator op, Value left, Value right) {
        if (left.isNumber() && right.isNumber() && !dividesByZero(op, right.number())) [[likely]]
            return number(calculate(op, left.number(), right.number()));
        tidy();
        return slowly().arithmetic(op, left, right);
    };
    const auto jumpBack = [&](std::int32_t distance) {
        spend(static_cast<std::size_t>(-distance));
        next += distance;
    };
    const auto captured = [&](std::int32_t index) -> Value& {
        return at<Cell>(at<Closure>(r[-1].payload()).cells()[index]).value;
    };
    const auto countOf = [&](int stored, const Value* first) {
        return stored != 0 ? stored - 1 : static_cast<int>(top_ - first);
    };

    for (takeFrame();;) {
        const auto& i = *next++;
        frame->next = next;
        if constexpr (Watched)
            if (const auto& origin = frame->routine->origins[frame->place()]; origin.startsStatement)
                host_.reach(origin.span);
        auto& a = r[i.a];
        switch (i.op) {
        case Op::Move: a = r[i.b]; break;
        case Op::Number: a = number(i.k); break;
        case Op::String: a = constants_[i.k]; break;
        case Op::Boolean: a = boolean(i.k != 0); break;
        case Op::Nil: std::fill_n(&a, i.k, Value()); break;
        case Op::NewCell:
            a = newCell(a);
            tidy();
            break;
        case Op::GetCell: a = r[i.b].tag() == Tag::Cell ? at<Cell>(r[i.b].payload()).value : Value(); break;
        case Op::SetCell: at<Cell>(r[i.b].payload()).value = a; break;
        case Op::GetCapture: a = captured(i.k); break;
        case Op::SetCapture: captured(i.k) = a; break;
        case Op::GetGlobal: {
            const auto known = stringOf(constants_[i.k]).global;
            a = known.isNil() ? global(constants_[i.k], true) : known;
            break;
        }
        case Op::SetGlobal: slowly().assign(valueOf(shelf(Shelf::Globals)), constants_[i.k], a); break;
        case Op::GetField: a = getField(r[i.b], constants_[i.k]); break;
        case Op::SetField: setField(r[i.b], constants_[i.k], a); break;
        case Op::GetIndex:
            a = r[i.b].isTable() && !tableOf(r[i.b]).metatable ? get(tableOf(r[i.b]), r[i.c])
                                                               : slowly().index(r[i.b], r[i.c]);
            break;
        case Op::SetIndex:
            slowly().assign(r[i.b], r[i.c], a);
            tidy();
            break;
        case Op::NewTable: {
            auto& table = newTable(i.b, i.c);
            table.constructor = static_cast<std::uint32_t>(i.k);
            a = valueOf(table);
            spend(10);
            tidy();
            break;
        }
        case Op::SetItems: {
            const std::span items(&a + 1, static_cast<std::size_t>(countOf(i.b, &a + 1)));
            setItems(tableOf(a), static_cast<std::uint32_t>(i.k), items);
            break;
        }
        case Op::Stored: host_.noteAssignment(static_cast<std::size_t>(i.k), r[i.b], r[i.c], a); break;
        case Op::EndOfFile: host_.noteEndOfFile(); break;
        case Op::Closure:
            makeClosure(r, i);
            spend(10);
            tidy();
            break;
        case Op::Add: a = calculated(Operator::Add, r[i.b], r[i.c]); break;
        case Op::Subtract: a = calculated(Operator::Subtract, r[i.b], r[i.c]); break;
        case Op::Multiply: a = calculated(Operator::Multiply, r[i.b], r[i.c]); break;
        case Op::AddNumber: a = calculated(Operator::Add, r[i.b], number(i.k)); break;
        case Op::SubtractNumber: a = calculated(Operator::Subtract, r[i.b], number(i.k)); break;
        case Op::MultiplyNumber: a = calculated(Operator::Multiply, r[i.b], number(i.k)); break;
        case Op::DivideNumber: a = calculated(Operator::Divide, r[i.b], number(i.k)); break;
        case Op::Arithmetic: a = calculated(static_cast<Operator>(i.k), r[i.b], r[i.c]); break;
        case Op::Length: a = slowly().length(r[i.b]); break;
        case Op::Join:
            a = slowly().join(r + i.b, r + i.c);
            tidy();
            break;
        case Op::Jump: next += i.k; break;
        case Op::JumpIf:
            if (a.isTrue() == (i.c != 0))
                next += i.k;
            break;
        case Op::JumpIfEqual:
            if ((a == r[i.b] || (a.isTable() && slowly().isEqual(a, r[i.b]))) == (i.c != 0))
                next += i.k;
            break;
        case Op::JumpIfLess:
            if ((a.isNumber() && r[i.b].isNumber() ? a.number() < r[i.b].number()
                                                   : slowly().isLess(a, r[i.b])) == (i.c != 0))
                next += i.k;
            break;
        case Op::JumpIfNotAbove:
            if ((a.isNumber() && r[i.b].isNumber() ? a.number() <= r[i.b].number()
                                                   : slowly().isNotAbove(a, r[i.b])) == (i.c != 0))
                next += i.k;
            break;
        case Op::Loop: jumpBack(i.k); break;
        case Op::BeginCount:
            beginCount(&a);
            next += i.k;
            break;
        case Op::Count: {
            const auto limit = r[i.a + 1].number();
            const auto step = r[i.a + 2];
            const auto counter = number(a.payload() + step.payload());
            if (step.number() > 0 ? counter.number() <= limit : counter.number() >= limit) {
                a = r[i.a + 3] = counter;
                jumpBack(i.k);
            }
            break;
        }
        case Op::Iterate:
            if (!r[i.a + 3].isNil()) {
                r[i.a + 2] = r[i.a + 3];
                jumpBack(i.k);
            }
            break;
        case Op::TailCall:
            if (a.isClosure()) {
                const auto count = countOf(i.b, &a + 1);
                const auto left = *frame;
                std::copy_n(&a, count + 1, left.results);
                --frame_;
                enter(left.results, count, left.wanted);
                takeFrame();
                break;
            }
            [[fallthrough]];
        case Op::Call:
            if (a.isClosure())
                enter(&a, countOf(i.b, &a + 1), i.c - 1);
            else if (!callOther(&a, countOf(i.b, &a + 1), i.c - 1) && isYielding_)
                return;
            takeFrame();
            break;
        case Op::Return:
            deliver(frame->results, &a, countOf(i.b, &a), frame->wanted);
            if (--frame_ == floor)
                return;
            takeFrame();
            break;
        case Op::Varargs:
            spend(static_cast<std::size_t>(frame->varargs));
            reserve(&a + frame->varargs);
            deliver(&a, r - 1 - frame->varargs, frame->varargs, i.c - 1);
            break;
        }
    }
}

void Machine::run(const CallFrame* floor) {
    isWatched ? interpret<true>(floor) : interpret<false>(floor);
}

} // namespace diorama::srb2::lua
