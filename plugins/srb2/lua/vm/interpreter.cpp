// The usual instructions. A call from one script function to another stays in one loop, and takes no C++
// stack.
#include "plugins/srb2/lua/arithmetic.h"
#include "plugins/srb2/lua/vm/machine.h"

#include <algorithm>
#include <fmt/core.h>

namespace diorama::srb2::lua {
namespace {

/// The game's own limit.
constexpr int mostNesting = 200;

} // namespace

CallFrame* Machine::pushFrame() {
    if (frame_ == lastFrame_)
        fail("stack overflow: functions call each other without end");
    return ++frame_;
}

[[gnu::always_inline]] inline void Machine::enterHere(Value* function, int count, int wanted) {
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

void Machine::enter(Value* function, int count, int wanted) {
    enterHere(function, count, wanted);
}

void Machine::deliver(Value* to, const Value* from, int count, int wanted) {
    const int total = wanted == all ? count : wanted;
    for (int index = 0; index < total; ++index)
        to[index] = index < count ? from[index] : Value();
    top_ = to + total;
}

[[gnu::always_inline]] inline void Machine::callBuiltIn(Value* function, int count, int wanted) {
    auto* const pushed = top_ = function + 1 + count;
    spend(6 + static_cast<std::size_t>(count));
    Call call{*this, function + 1, count};
    const auto last =
        function->tag() == Tag::Native ? nativeOf(*function).run(call) : host_.call(*function, call);
    if (top_ != pushed || isYielding_) [[unlikely]] {
        if (last != Value::none())
            push(last);
        deliver(function, pushed, static_cast<int>(top_ - pushed), isYielding_ ? all : wanted);
    } else if (last != Value::none() && (wanted == 1 || wanted == all)) [[likely]] {
        *function = last;
        top_ = function + 1;
    } else {
        const auto only = last;
        deliver(function, &only, last != Value::none(), wanted);
    }
    if (wantsCollection())
        collectGarbage();
}

bool Machine::callOther(Value* function, int count, int wanted) {
    if (function->tag() != Tag::Native && function->tag() != Tag::Handle) {
        top_ = function + 1 + count;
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
    callBuiltIn(function, count, wanted);
    return false;
}

inline std::byte* Machine::liveRecord(Value value) const {
    if (value.tag() != Tag::Record)
        return nullptr;
    const auto record = offsetIn(value);
    const bool isLive =
        at<std::uint32_t>(record + record_.idAt) == value.index() && !at<bool>(record + record_.goneAt);
    return isLive ? &at<std::byte>(record) : nullptr;
}

[[gnu::always_inline]] inline bool Machine::getField(Value owner, Value name, Value& result) const {
    const auto& key = stringOf(name);
    const Node* node = nullptr;
    if (const auto* record = liveRecord(owner)) [[likely]] {
        if (const auto place = key.access.readAt) [[likely]] {
            result = {Tag::Number, *reinterpret_cast<const std::uint32_t*>(record + place)};
            return true;
        }
        if (const auto custom = *reinterpret_cast<const Offset*>(record + record_.customAt))
            node = findNode(at<Table>(custom), name, key.hash);
    } else if (owner.isTable()) {
        const auto& table = tableOf(owner);
        node = findNode(table, name, key.hash);
        if (!node || node->value.isNil()) {
            if (!table.metatable)
                result = {};
            return !table.metatable;
        }
    }
    if (node)
        result = node->value;
    return node != nullptr;
}

[[gnu::always_inline]] inline bool Machine::setField(Value owner, Value name, Value value) const {
    const auto& key = stringOf(name);
    Node* node = nullptr;
    if (auto* record = liveRecord(owner)) [[likely]] {
        if (const auto place = key.access.writeAt; place && value.isNumber()) [[likely]] {
            *reinterpret_cast<std::uint32_t*>(record + place) = value.payload();
            return true;
        }
        // The host keeps some fields of its own among the custom ones, and checks what they are given.
        if (const auto custom = *reinterpret_cast<const Offset*>(record + record_.customAt);
            custom && !key.header.word)
            node = findNode(at<Table>(custom), name, key.hash);
    } else if (owner.isTable() && !tableOf(owner).metatable) {
        node = findNode(tableOf(owner), name, key.hash);
    }
    if (node)
        node->value = value;
    return node != nullptr;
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
    const auto calculateInto = [&](const Instruction& i, Operator op,
                                   Value right) __attribute__((always_inline)) {
        if (r[i.b].isNumber() && right.isNumber() && !dividesByZero(op, right.number())) [[likely]]
            r[i.a] = number(calculate(op, r[i.b].number(), right.number()));
        else
            execute(i, r);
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
        // Half of all instructions are these two, and the host foresees a test better than a table's jump.
        if (i.op == Op::GetField) [[likely]] {
            if (!getField(r[i.b], constants_[i.k], a))
                a = slowly().index(r[i.b], constants_[i.k]);
            continue;
        }
        if (i.op == Op::GetGlobal) [[likely]] {
            const auto known = stringOf(constants_[i.k]).global;
            a = known.isNil() ? global(constants_[i.k], true) : known;
            continue;
        }
        switch (i.op) {
        case Op::Move: a = r[i.b]; break;
        case Op::Number: a = number(i.k); break;
        case Op::String: a = constants_[i.k]; break;
        case Op::Boolean: a = boolean(i.k != 0); break;
        case Op::GetCell: a = r[i.b].tag() == Tag::Cell ? at<Cell>(r[i.b].payload()).value : Value(); break;
        case Op::SetCell: at<Cell>(r[i.b].payload()).value = a; break;
        case Op::GetCapture: a = captured(i.k); break;
        case Op::SetCapture: captured(i.k) = a; break;
        case Op::SetField:
            if (!setField(r[i.b], constants_[i.k], a))
                slowly().assign(r[i.b], constants_[i.k], a);
            break;
        case Op::GetIndex:
            a = r[i.b].isTable() && !tableOf(r[i.b]).metatable ? get(tableOf(r[i.b]), r[i.c])
                                                               : slowly().index(r[i.b], r[i.c]);
            break;
        case Op::Add: calculateInto(i, Operator::Add, r[i.c]); break;
        case Op::Subtract: calculateInto(i, Operator::Subtract, r[i.c]); break;
        case Op::Multiply: calculateInto(i, Operator::Multiply, r[i.c]); break;
        case Op::AddNumber: calculateInto(i, Operator::Add, number(i.k)); break;
        case Op::SubtractNumber: calculateInto(i, Operator::Subtract, number(i.k)); break;
        case Op::MultiplyNumber: calculateInto(i, Operator::Multiply, number(i.k)); break;
        case Op::DivideNumber: calculateInto(i, Operator::Divide, number(i.k)); break;
        case Op::Arithmetic: calculateInto(i, static_cast<Operator>(i.k), r[i.c]); break;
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
            if (a.tag() == Tag::Native) {
                callBuiltIn(&a, countOf(i.b, &a + 1), i.c - 1);
                if (isYielding_)
                    return;
                break;
            }
            if (a.isClosure())
                enterHere(&a, countOf(i.b, &a + 1), i.c - 1);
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
        default: execute(i, r);
        }
    }
}

void Machine::run(const CallFrame* floor) {
    isWatched ? interpret<true>(floor) : interpret<false>(floor);
}

void Machine::nest() {
    if (nesting_ >= mostNesting)
        fail("stack overflow: hooks, actions or callbacks call each other without end");
    ++nesting_;
}

void Machine::call(Value* function, int wanted) {
    nest();
    reserve(function + wanted + 1);
    const auto* floor = frame_;
    const auto count = static_cast<int>(top_ - function - 1);
    if (function->isClosure())
        enterHere(function, count, wanted);
    else
        callOther(function, count, wanted);
    if (frame_ != floor)
        run(floor);
    --nesting_;
}

Value Machine::call(Value function, std::initializer_list<Value> arguments) {
    auto* const place = top_;
    reserve(place + 1 + arguments.size());
    *place = function;
    top_ = place + 1;
    for (const auto argument : arguments)
        *top_++ = argument;
    call(place, 1);
    top_ = place;
    return *place;
}

} // namespace diorama::srb2::lua
