// A coroutine runs on the machine's own stack. When it yields, its part of that is copied into the heap.
#include "plugins/srb2/lua/vm/machine.h"

#include <fmt/core.h>
#include <utility>

namespace diorama::srb2::lua {
namespace {

/// The items of its table.
enum Part : std::uint8_t { Status = 1, Stack, StackSize, Frames };
enum State : std::uint8_t { New, Suspended, Active, Dead };
constexpr int numbersInFrame = 5;

} // namespace

Value Machine::newCoroutine(Value function) {
    auto& table = newTable(Frames);
    table.header.tag = Tag::Coroutine;
    append(table, number(New));
    append(table, function);
    return {Tag::Coroutine, valueOf(table).payload()};
}

std::string_view Machine::statusOf(Value coroutine) const {
    switch (get(tableOf(coroutine), number(Status)).number()) {
    case Active: return coroutine == coroutine_ ? "running" : "normal";
    case Dead: return "dead";
    default: return "suspended";
    }
}

void Machine::yield() {
    if (nesting_ != coroutineNesting_)
        fail(coroutine_.isNil() ? "only a coroutine can yield"
                                : "a coroutine cannot yield from inside pcall, a handler or a hook");
    isYielding_ = true;
}

void Machine::suspend(Table& coroutine, const CallFrame* floor, Value* bottom) {
    const std::span values(bottom, frame_->registers + frame_->next[-1].a);
    spend(values.size() + 50);
    auto& stack = newTable();
    setItems(stack, 1, values);
    auto& frames = newTable();
    for (const auto& frame : std::span<const CallFrame>(floor + 1, frame_ + 1))
        for (const auto part :
             {frame.next - frame.routine->code.data(), frame.registers - bottom, frame.results - bottom,
              std::ptrdiff_t{frame.wanted}, std::ptrdiff_t{frame.varargs}})
            append(frames, number(part));
    setItems(coroutine, Status,
             std::array{number(Suspended), valueOf(stack), number(std::ssize(values)), valueOf(frames)});
}

void Machine::revive(const Table& coroutine, Value* bottom, const std::vector<Value>& arguments) {
    const auto& stack = tableOf(get(coroutine, number(Stack)));
    const auto& frames = tableOf(get(coroutine, number(Frames)));
    top_ = bottom;
    for (int index = 1; index <= get(coroutine, number(StackSize)).number(); ++index)
        push(get(stack, number(index)));
    for (std::uint32_t first = 0; first < frames.length; first += numbersInFrame) {
        const auto* saved = itemsOf(frames) + first;
        auto* registers = bottom + saved[1].number();
        const auto& routine = *program_.routines[at<Closure>(registers[-1].payload()).routine];
        reserve(registers + routine.registers);
        *pushFrame() = {&routine,          routine.code.data() + saved[0].number(),
                        registers,         bottom + saved[2].number(),
                        saved[3].number(), saved[4].number()};
    }
    // They are the results of the call that yielded.
    reserve(top_ + arguments.size());
    deliver(top_, arguments.data(), static_cast<int>(arguments.size()), frame_->next[-1].c - 1);
}

std::optional<Error> Machine::resume(Value coroutine, Value* first) {
    if (const auto status = statusOf(coroutine); status != "suspended")
        return attempt([&] { fail(fmt::format("cannot resume {} coroutine", status), 0); });
    auto& table = tableOf(coroutine);
    const bool isNew = get(table, number(Status)).number() == New;
    const std::vector<Value> arguments(first, top_);
    const auto* floor = frame_;
    const auto outer = std::pair(coroutine_, coroutineNesting_);
    set(table, number(Status), number(Active));
    auto error = attempt([&] {
        nest();
        coroutine_ = coroutine;
        coroutineNesting_ = nesting_;
        if (isNew) {
            top_ = first;
            push(get(table, number(Stack)));
            for (const auto argument : arguments)
                push(argument);
            enter(first, static_cast<int>(arguments.size()), all);
        } else {
            revive(table, first, arguments);
        }
        run(floor);
        --nesting_;
        if (!std::exchange(isYielding_, false))
            return;
        suspend(table, floor, first);
        const auto* yielded = frame_->registers + frame_->next[-1].a;
        deliver(first, yielded, static_cast<int>(top_ - yielded), all);
        frame_ -= frame_ - floor;
    });
    std::tie(coroutine_, coroutineNesting_) = outer;
    if (get(table, number(Status)).number() == Active)
        setItems(table, Status, std::array{number(Dead), Value(), Value(), Value()});
    return error;
}

} // namespace diorama::srb2::lua
