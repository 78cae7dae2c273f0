// Setting the machine up, errors and limits.
#include "plugins/srb2/lua/vm/machine.h"

#include <algorithm>
#include <fmt/core.h>
#include <utility>

namespace diorama::srb2::lua {
namespace {

/// The game's own limit.
constexpr std::size_t mostFrames = 20'000;
constexpr std::size_t stackSize = 250'000;
constexpr std::int64_t stepsBetweenReviews = 1 << 20;
constexpr std::size_t stepsForAnError = 2000;
constexpr std::size_t longestQuote = 60;

template <class T>
T* uncleared(std::size_t count) {
    auto* memory = static_cast<T*>(std::malloc(count * sizeof(T)));
    if (!memory)
        throw std::bad_alloc();
    return memory;
}

} // namespace

Library::Library()
    : words{"",     "__index", "__newindex", "__usedindex", "__call",     "__len",
            "__eq", "__lt",    "__le",       "__tostring",  "__metatable"},
      access(words.size()) {}

std::uint16_t Library::addWord(std::string_view text) {
    const auto place = static_cast<std::size_t>(std::ranges::find(words, text) - words.begin());
    if (place == words.size()) {
        words.push_back(text);
        access.emplace_back();
    }
    return static_cast<std::uint16_t>(place);
}

void Library::add(std::span<const Native> more) {
    for (const auto& native : more) {
        nativeNumbers.emplace(native.run, natives.size());
        natives.push_back(native);
    }
}

Machine::Machine(Arena& arena, Offset heap, const Program& program, const Library& library, Host& host,
                 std::int64_t steps)
    : Heap(arena, heap), program_(program), library_(library), host_(host),
      constants_(itemsOf(shelf(Shelf::Constants))), stack_(uncleared<Value>(stackSize)),
      frames_(uncleared<CallFrame>(mostFrames + 1)), frame_(frames_.get()), top_(stack_.get()),
      cleared_(top_), lastFrame_(frame_ + mostFrames), stepsLeft_(steps) {}

void Machine::install() {
    for (std::size_t word = 1; word < library_.words.size(); ++word) {
        const auto text = intern(library_.words[word]);
        stringOf(text).header.word = static_cast<std::uint16_t>(word);
        stringOf(text).access = library_.access[word];
        append(shelf(Shelf::Words), text);
    }
    auto& globals = shelf(Shelf::Globals);
    // Any metatable keeps a table off the quick paths, which know nothing of `String::global`.
    auto& guard = newTable();
    set(guard, word(Event::Metatable), valueOf(newTable()));
    globals.metatable = valueOf(guard).payload();
    set(globals, intern("_G"), valueOf(globals));
    set(globals, intern("string"), valueOf(shelf(Shelf::StringMethods)));
    for (std::uint32_t index = 0; index < library_.natives.size(); ++index) {
        auto name = library_.natives[index].name();
        if (name == library_.natives[index].signature)
            continue;
        auto* owner = &globals;
        if (const auto dot = name.find('.'); dot != std::string_view::npos) {
            const auto key = intern(name.substr(0, dot));
            if (get(globals, key).isNil())
                set(globals, key, valueOf(newTable()));
            owner = &tableOf(get(globals, key));
            name.remove_prefix(dot + 1);
        }
        set(*owner, intern(name), {Tag::Native, index + 1});
    }
}

void Machine::loadConstants() {
    auto& constants = shelf(Shelf::Constants);
    for (auto index = constants.length; index < program_.strings.size(); ++index)
        append(constants, intern(program_.strings[index]));
    constants_ = itemsOf(constants);
}

Value Machine::native(Value (*run)(Call&), const Table* state) const {
    return {Tag::Native, library_.nativeNumbers.at(run) + 1, state ? valueOf(*state).payload() / 16 : 0};
}

void Machine::clearUpTo(Value* end) {
    if (end > stack_.get() + stackSize)
        fail("stack overflow: functions call each other without end, or pass too many values");
    std::uninitialized_fill(cleared_, end, Value());
    cleared_ = end;
}

void Machine::unwindTo(const Mark& mark) {
    spend(stepsForAnError);
    frame_ = mark.frame;
    top_ = mark.top;
    nesting_ = mark.nesting;
}

void Machine::clearStack() {
    frame_ = frames_.get();
    top_ = cleared_ = stack_.get();
    nesting_ = 0;
    coroutine_ = {};
    coroutineNesting_ = -1;
}

Span Machine::where(int level) const {
    if (level < 1 || level > frame_ - frames_.get())
        return {};
    const auto& frame = frame_[1 - level];
    return frame.routine->origins[frame.place()].span;
}

std::string Machine::culprit() const {
    const auto text = where().file ? program_.textOf(*frame_->routine, where()) : "";
    const bool fits =
        !text.empty() && text.size() <= longestQuote && text.find_first_of("\r\n") == std::string_view::npos;
    return fits ? fmt::format("'{}'", text) : "this";
}

void Machine::fail(std::string message, int level) {
    const auto span = where(level);
    auto placed = message;
    if (span.file) {
        const auto& starts = program_.chunks[frame_[1 - level].routine->chunk].lineStarts;
        placed = fmt::format("{}:{}: {}", span.file.name(),
                             std::ranges::upper_bound(starts, span.offset) - starts.begin(), message);
    }
    throw Error{string(placed), span.file ? span : where(), std::move(message)};
}

void Machine::refuel() {
    host_.review();
    stepsLeft_ += fuel_;
    if (stepsLeft_ <= 0)
        host_.halt("this script would never end: it has run far longer than the game could wait");
    fuel_ = std::min(stepsLeft_, stepsBetweenReviews);
    stepsLeft_ -= fuel_;
}

void Machine::haltForMemory() {
    host_.halt(
        fmt::format("the scripts' tables and strings outgrow the preview's {} MB", mostLiveBytes >> 20));
    std::abort();
}

void Machine::collectGarbage() {
    cleared_ = top_;
    for (const auto& frame : frames())
        cleared_ = std::max(cleared_, frame.registers + frame.routine->registers);
    std::vector<Value> roots(stack_.get(), cleared_);
    host_.addRoots(roots);
    spend(roots.size() + liveBytes() / 8);
    collect(std::move(roots));
    if (liveBytes() > mostLiveBytes)
        haltForMemory();
}

void Machine::checkLength(std::size_t bytes) {
    if (bytes > mostLiveBytes)
        haltForMemory();
}

Value Machine::string(std::string_view text) {
    spend(10 + text.size());
    return intern(text);
}

Value Call::any(int index) const {
    if (index >= count)
        refuse(index, "given");
    return arguments[index];
}

std::int32_t Call::convertedNumber(int index) const {
    const auto converted = vm.toNumber((*this)[index]);
    if (!converted)
        refuse(index, "a number");
    return *converted;
}

std::string_view Call::text(int index) const {
    if ((*this)[index].isNumber())
        arguments[index] = vm.string(std::to_string(arguments[index].number()));
    if (!(*this)[index].isString())
        refuse(index, "a string");
    return vm.textOf(arguments[index]);
}

Table& Call::table(int index) const {
    if (!(*this)[index].isTable())
        refuse(index, "a table");
    return vm.tableOf(arguments[index]);
}

Value Call::function(int index) const {
    if (!(*this)[index].isFunction())
        refuse(index, "a function");
    return arguments[index];
}

void Call::refuse(int index, std::string_view wanted) const {
    const auto value = (*this)[index];
    vm.fail(fmt::format(
        "argument {} of {} must be {}, and it is {}", index + 1,
        arguments[-1].tag() == Tag::Native ? vm.nativeOf(arguments[-1]).name() : "this action", wanted,
        index >= count     ? "missing"
        : value.isNumber() ? std::to_string(value.number())
                           : describeType(value)));
}

} // namespace diorama::srb2::lua
