// The `table` library. It ignores metatables.
#include "plugins/srb2/lua/library/standard.h"

#include <algorithm>
#include <fmt/core.h>

namespace diorama::srb2::lua {
namespace {

Value insert(Call& call) {
    auto& vm = call.vm;
    auto& table = call.table(0);
    if (call.count != 2 && call.count != 3)
        vm.fail("table.insert takes a table, perhaps a place, and a value");
    const std::int64_t end = table.length + 1;
    const auto place = call.count == 2 ? end : call.number(1);
    for (auto index = end; index > place; --index)
        vm.rawSet(table, number(index), vm.get(table, number(index - 1)));
    vm.rawSet(table, number(place), call[call.count - 1]);
    return Value::none();
}

Value remove(Call& call) {
    auto& vm = call.vm;
    auto& table = call.table(0);
    const auto last = static_cast<std::int32_t>(table.length);
    const auto place = call.numberOr(1, last);
    if (place < 1 || place > last)
        return Value::none();
    auto* items = vm.itemsOf(table);
    const auto taken = items[place - 1];
    vm.spend(static_cast<std::size_t>(last - place) / 4);
    std::copy(items + place, items + last, items + place - 1);
    vm.set(table, number(last), {});
    return taken;
}

Value concat(Call& call) {
    auto& vm = call.vm;
    const auto& table = call.table(0);
    const auto separator = call[1].isNil() ? "" : call.text(1);
    const std::int64_t last = call.numberOr(3, static_cast<std::int32_t>(table.length));
    std::string text;
    for (std::int64_t index = call.numberOr(2, 1); index <= last; ++index) {
        const auto item = vm.get(table, number(index));
        if (!item.isString() && !item.isNumber())
            vm.fail(fmt::format("table.concat cannot join item {}, which is {}", index, describeType(item)));
        text += vm.toText(item);
        text += index < last ? separator : "";
        vm.spend(4);
        vm.checkLength(text.size());
    }
    return vm.string(text);
}

// It merges, since that stays in bounds whatever the script's order does.
Value sort(Call& call) {
    auto& vm = call.vm;
    auto& table = call.table(0);
    const auto order = call[1].isNil() ? Value() : call.function(1);
    std::vector<Value> items(vm.itemsOf(table), vm.itemsOf(table) + table.length);
    // The order may empty the table, and the items must outlive that.
    auto& kept = vm.newTable();
    vm.setItems(kept, 1, items);
    auto* const top = vm.top();
    vm.push(vm.valueOf(kept));
    const auto isBefore = [&](Value left, Value right) {
        vm.spend(4);
        return order.isNil() ? vm.isLess(left, right) : vm.call(order, {left, right}).isTrue();
    };
    std::vector<Value> merged(items.size());
    for (std::size_t run = 1; run < items.size(); run *= 2, items.swap(merged))
        for (std::size_t start = 0; start < items.size(); start += 2 * run) {
            const auto middle = std::min(start + run, items.size());
            const auto end = std::min(middle + run, items.size());
            for (std::size_t out = start, left = start, right = middle; out < end; ++out)
                merged[out] =
                    items[left == middle || (right < end && isBefore(items[right], items[left])) ? right++
                                                                                                 : left++];
        }
    vm.setItems(table, 1, items);
    vm.dropTo(top);
    return Value::none();
}

Value highestKey(Call& call) {
    const auto& table = call.table(0);
    call.vm.spend(table.length + table.nodeCount);
    std::int32_t highest = 0;
    std::uint32_t place = 0;
    for (Node pair; !(pair = call.vm.nextPair(table, place)).key.isNil();)
        highest = std::max(highest, pair.key.isNumber() ? pair.key.number() : 0);
    return number(highest);
}

Value forEachPair(Call& call) {
    const auto visit = call.function(1);
    call.vm.spend(call.table(0).length + call.table(0).nodeCount);
    std::uint32_t place = 0;
    for (Node pair; !(pair = call.vm.nextPair(call.table(0), place)).key.isNil();)
        if (const auto result = call.vm.call(visit, {pair.key, pair.value}); !result.isNil())
            return result;
    return Value::none();
}

Value forEachItem(Call& call) {
    const auto visit = call.function(1);
    for (std::uint32_t index = 1, last = call.table(0).length; index <= last; ++index)
        if (const auto result =
                call.vm.call(visit, {number(index), call.vm.get(call.table(0), number(index))});
            !result.isNil())
            return result;
    return Value::none();
}

constexpr Native functions[] = {
    {"table.insert(table, place, value)", "Moves the later items up. With no place, it goes last.", insert},
    {"table.remove(table, place)", "Takes an item out, the last unless a place is given.", remove},
    {"table.concat(table, separator, first, last)", "Its items as one string.", concat},
    {"table.sort(table, isBefore)", "Puts its items in order.", sort},
    {"table.maxn(table)", "Its highest number key.", highestKey},
    {"table.getn(table)", "Its length.", [](Call& call) { return number(call.table(0).length); }},
    {"table.foreach(table, function)", "Calls it with each key and value, until it gives something.",
     forEachPair},
    {"table.foreachi(table, function)", "Calls it with each place and item, until it gives something.",
     forEachItem},
};

} // namespace

std::span<const Native> tableFunctions() {
    return functions;
}

} // namespace diorama::srb2::lua
