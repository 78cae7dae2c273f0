// A table is a list for the keys from 1 on, and a hash for the rest.
#include "plugins/srb2/lua/vm/heap.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace diorama::srb2::lua {

void Heap::reserveItems(Table& table, std::uint32_t count) {
    if (count <= table.capacity)
        return;
    const auto capacity = std::max({count, 2 * table.capacity, 4u});
    const auto larger = allocate(capacity * sizeof(Value));
    std::copy_n(itemsOf(table), table.length, &at<Value>(larger));
    release(std::exchange(table.items, larger), std::exchange(table.capacity, capacity) * sizeof(Value));
}

void Heap::insertNode(Table& table, Value key, Value value) {
    auto* nodes = &at<Node>(table.nodes);
    auto place = hashOf(key);
    while (!nodes[place & (table.nodeCount - 1)].key.isNil())
        ++place;
    nodes[place & (table.nodeCount - 1)] = {key, value};
    ++table.usedNodes;
}

void Heap::rehash(Table& table, std::uint32_t furtherKeys) {
    const std::span former(&at<Node>(table.nodes), table.nodeCount);
    const auto live = std::ranges::count_if(former, [](const Node& node) { return !node.value.isNil(); });
    // Room to spare, or a table that loses a key for each one that it gains would do this every time.
    const auto count =
        std::bit_ceil(std::max(2 * static_cast<std::uint32_t>(live) + furtherKeys * 4 / 3 + 1, 4u));
    const auto block = std::exchange(table.nodes, allocate(count * sizeof(Node)));
    table.nodeCount = count;
    table.usedNodes = 0;
    for (const auto& node : former)
        if (!node.value.isNil())
            insertNode(table, node.key, node.value);
    release(block, former.size_bytes());
}

Value Heap::takeFromNodes(Table& table, std::uint32_t index) {
    auto* node = findNode(table, number(index), hashOf(number(index)));
    return node ? std::exchange(*node, {Value::none(), {}}).value : Value();
}

void Heap::settleLength(Table& table) {
    while (table.usedNodes != 0) {
        const auto next = number(table.length + 1);
        if (!findNode(table, next, hashOf(next)))
            break;
        reserveItems(table, table.length + 1);
        const auto value = takeFromNodes(table, table.length + 1);
        if (value.isNil())
            break;
        itemsOf(table)[table.length++] = value;
    }
    while (table.length > 0 && itemsOf(table)[table.length - 1].isNil())
        --table.length;
}

void Heap::set(Table& table, Value key, Value value) {
    if (key.isNumber() && key.index() < table.length) {
        itemsOf(table)[key.index()] = value;
        if (value.isNil())
            settleLength(table);
    } else if (key.isNumber() && key.index() == table.length && !value.isNil()) {
        reserveItems(table, table.length + 1);
        itemsOf(table)[table.length++] = value;
        settleLength(table);
    } else if (auto* node = findNode(table, key, hashOf(key))) {
        node->value = value;
    } else if (!value.isNil()) {
        if (4 * (table.usedNodes + 1) > 3 * table.nodeCount)
            rehash(table, 1);
        insertNode(table, key, value);
    }
}

void Heap::setItems(Table& table, std::uint32_t first, std::span<const Value> values) {
    const auto last = first - 1 + static_cast<std::uint32_t>(values.size());
    reserveItems(table, last);
    for (; table.length < last; ++table.length)
        itemsOf(table)[table.length] = takeFromNodes(table, table.length + 1);
    std::ranges::copy(values, itemsOf(table) + first - 1);
    settleLength(table);
}

// Places below the capacity are the list's, which may shorten while it is traversed.
std::optional<std::uint32_t> Heap::placeAfter(const Table& table, Value key) const {
    if (key.isNil())
        return 0;
    if (key.isNumber() && key.index() < table.length)
        return key.payload();
    if (const auto* node = findNode(table, key, hashOf(key)))
        return table.capacity + static_cast<std::uint32_t>(node - &at<Node>(table.nodes)) + 1;
    return key.isNumber() && key.index() < table.capacity ? std::optional(key.payload()) : std::nullopt;
}

Node Heap::nextPair(const Table& table, std::uint32_t& place) const {
    while (place < table.length)
        if (const auto value = itemsOf(table)[place++]; !value.isNil())
            return {number(place), value};
    for (place = std::max(place, table.capacity); place < table.capacity + table.nodeCount;)
        if (const auto& node = (&at<Node>(table.nodes))[place++ - table.capacity]; !node.value.isNil())
            return node;
    return {};
}

} // namespace diorama::srb2::lua
