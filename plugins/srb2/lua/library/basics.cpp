#include "plugins/srb2/lua/library/standard.h"

#include <fmt/core.h>

namespace diorama::srb2::lua {
namespace {

constexpr std::int64_t mostUnpacked = 8000;

Value giveArguments(Call& call, int first) {
    for (int index = first; index < call.count; ++index)
        call.vm.push(call[index]);
    return Value::none();
}

Value raise(Call& call) {
    auto& vm = call.vm;
    const auto level = call.numberOr(1, 1);
    if (call[0].isString() || (call[0].isNumber() && level > 0))
        vm.fail(std::string(call.text(0)), level);
    throw Error{call[0], vm.where(), fmt::format("error() was given {}", describeType(call[0]))};
}

Value next(Call& call) {
    const auto& table = call.table(0);
    auto place = call.vm.placeAfter(table, call[1]);
    if (!place)
        call.refuse(1, "a key of the table");
    const auto before = *place;
    const auto pair = call.vm.nextPair(table, *place);
    call.vm.spend((*place - before) / 2);
    if (pair.key.isNil())
        return {};
    call.vm.push(pair.key);
    return pair.value;
}

Value nextItem(Call& call) {
    const auto key = number(std::int64_t{call.number(1)} + 1);
    const auto value = call.vm.get(call.table(0), key);
    if (value.isNil())
        return Value::none();
    call.vm.push(key);
    return value;
}

Value traverse(Call& call, Value (*step)(Call&), Value start) {
    call.table(0);
    call.vm.push(call.vm.native(step));
    call.vm.push(call[0]);
    return start;
}

/// Gives true and the results, or false and the error, which `handler` may change.
Value protectedCall(Call& call, int count, Value handler) {
    auto& vm = call.vm;
    auto* const status = vm.top();
    vm.push(boolean(true));
    const auto error = vm.attempt([&] {
        for (int index = 0; index < count; ++index)
            vm.push(call[index]);
        vm.call(status + 1, Machine::all);
    });
    if (!error)
        return Value::none();
    *status = boolean(false);
    auto value = error->value;
    if (!handler.isNil() && vm.attempt([&] { value = vm.call(handler, {value}); }))
        return vm.string("error in error handling");
    return value;
}

Value select(Call& call) {
    if (call[0].isString() && call.text(0).starts_with('#'))
        return number(call.count - 1);
    const auto given = call.number(0);
    const auto first = given < 0 ? call.count + given : given;
    if (first < 1)
        call.refuse(0, "the place of an argument");
    return giveArguments(call, first);
}

Value unpack(Call& call) {
    const auto& table = call.table(0);
    const std::int64_t first = call.numberOr(1, 1);
    const std::int64_t last = call.numberOr(2, static_cast<std::int32_t>(table.length));
    if (last - first >= mostUnpacked)
        call.vm.fail("too many results to unpack");
    for (auto index = first; index <= last; ++index, call.vm.spend(2))
        call.vm.push(call.vm.get(table, number(index)));
    return Value::none();
}

Value toNumber(Call& call) {
    const auto base = call.numberOr(1, 10);
    if (base < 2 || base > 36)
        call.refuse(1, "from 2 to 36");
    if (base != 10)
        call.vm.spend(call.text(0).size());
    const auto read = base == 10 ? call.vm.toNumber(call.any(0)) : parseNumber(call.text(0), base);
    return read ? number(*read) : Value();
}

Value getMetatable(Call& call) {
    auto& vm = call.vm;
    if (call.any(0).isString()) {
        auto& ofStrings = vm.newTable();
        vm.set(ofStrings, vm.word(Event::Index), vm.valueOf(vm.shelf(Shelf::StringMethods)));
        return vm.valueOf(ofStrings);
    }
    if (!call[0].isTable() || !call.table(0).metatable)
        return {};
    const auto stated = vm.handlerOf(call[0], Event::Metatable);
    return stated.isNil() ? Value(Tag::Table, call.table(0).metatable) : stated;
}

Value setMetatable(Call& call) {
    auto& table = call.table(0);
    if (!call.any(1).isNil())
        call.table(1);
    if (!call.vm.handlerOf(call[0], Event::Metatable).isNil())
        call.vm.fail("cannot change a protected metatable");
    table.metatable = call[1].payload();
    return call[0];
}

Value collectGarbage(Call& call) {
    const auto what = call[0].isNil() ? "collect" : call.text(0);
    if (what == "collect")
        call.vm.collectGarbage();
    return what == "step"
               ? boolean(true)
               : number(what == "count" ? static_cast<std::int64_t>(call.vm.liveBytes() / 1024) : 0);
}

Value coroutineIn(const Call& call) {
    if (call[0].tag() != Tag::Coroutine)
        call.refuse(0, "a coroutine");
    return call[0];
}

Value createCoroutine(Call& call) {
    if (!call[0].isClosure())
        call.refuse(0, "a function written in Lua");
    return call.vm.newCoroutine(call[0]);
}

Value resume(Call& call) {
    auto& vm = call.vm;
    auto* const status = vm.top();
    vm.push(boolean(true));
    giveArguments(call, 1);
    const auto error = vm.resume(coroutineIn(call), status + 1);
    if (!error)
        return Value::none();
    *status = boolean(false);
    vm.dropTo(status + 1);
    return error->value;
}

Value resumeWrapped(Call& call) {
    auto* const first = call.vm.top();
    giveArguments(call, 0);
    if (const auto error = call.vm.resume(call.vm.get(call.state(), number(1)), first))
        throw Error(*error);
    return Value::none();
}

constexpr Native functions[] = {
    {"assert(value, message)", "An error if the value is nil, false or 0. Otherwise it gives its arguments.",
     [](Call& call) {
         if (!call.any(0).isTrue())
             call.vm.fail(std::string(call[1].isNil() ? "assertion failed!" : call.text(1)));
         return giveArguments(call, 0);
     }},
    {"error(message, level)", "Ends the hook or action, or the nearest pcall.", raise},
    {"pcall(function, ...)", "Gives true and the results, or false and the error.",
     [](Call& call) {
         call.any(0);
         return protectedCall(call, call.count, {});
     }},
    {"xpcall(function, handler)", "As pcall; the handler is given the error.",
     [](Call& call) { return protectedCall(call, 1, call.any(1)); }},
    {"next(table, key)", "The key after this one, and its value.", next},
    {"pairs(table)", "For a loop over every key and value.",
     [](Call& call) { return traverse(call, next, {}); }},
    {"ipairs(table)", "For a loop over the items from 1 to the first nil.",
     [](Call& call) { return traverse(call, nextItem, number(0)); }},
    {"ipairs", "", nextItem},
    {"select(place, ...)", "The arguments from this place on; with \"#\", how many there are.", select},
    {"unpack(table, first, last)", "The table's items, as separate values.", unpack},
    {"type(value)", "The name of its type.",
     [](Call& call) { return call.vm.string(typeNameOf(call.any(0))); }},
    {"tonumber(value, base)", "The whole number that it spells, or nil.", toNumber},
    {"tostring(value)", "The value as text.",
     [](Call& call) {
         const auto handler = call.vm.handlerOf(call.any(0), Event::ToString);
         return handler.isNil() ? call.vm.string(call.vm.toText(call[0])) : call.vm.call(handler, {call[0]});
     }},
    {"getmetatable(table)", "Its metatable, or nil.", getMetatable},
    {"setmetatable(table, metatable)", "Gives the table.", setMetatable},
    {"rawequal(a, b)", "Compares them without __eq.",
     [](Call& call) { return boolean(call.any(0) == call.any(1)); }},
    {"rawget(table, key)", "Reads it without __index.",
     [](Call& call) { return call.vm.get(call.table(0), call.any(1)); }},
    {"rawset(table, key, value)", "Writes it without __newindex. With _G, it makes a global.",
     [](Call& call) {
         call.vm.rawSet(call.table(0), call.any(1), call.any(2));
         return call[0];
     }},
    {"collectgarbage(what)", "Collects now; with \"count\", the kilobytes in use.", collectGarbage},
    {"coroutine.create(function)", "A coroutine that has not begun.", createCoroutine},
    {"coroutine.resume(coroutine, ...)", "Runs it until it yields or ends; gives results as pcall does.",
     resume},
    {"coroutine.yield(...)", "Waits to be resumed.",
     [](Call& call) {
         giveArguments(call, 0);
         call.vm.yield();
         return Value::none();
     }},
    {"coroutine.wrap(function)", "A function that resumes a new coroutine.",
     [](Call& call) {
         auto& state = call.vm.newTable();
         call.vm.append(state, createCoroutine(call));
         return call.vm.native(resumeWrapped, &state);
     }},
    {"coroutine.wrap", "", resumeWrapped},
    {"coroutine.status(coroutine)", "One of suspended, running, normal and dead.",
     [](Call& call) { return call.vm.string(call.vm.statusOf(coroutineIn(call))); }},
    {"coroutine.running()", "The coroutine that is running, or nil.",
     [](Call& call) { return call.vm.runningCoroutine(); }},
};

} // namespace

std::span<const Native> basicFunctions() {
    return functions;
}

} // namespace diorama::srb2::lua
