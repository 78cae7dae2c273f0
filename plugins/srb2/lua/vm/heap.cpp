#include "plugins/srb2/lua/vm/heap.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <unordered_map>
#include <utility>

namespace diorama::srb2::lua {
namespace {

constexpr std::uint32_t leastThreshold = 256 << 10;
/// Garbage and blocks of the wrong size come on top of what is live.
constexpr std::size_t mostReservedBytes = 6 * Heap::mostLiveBytes;
constexpr std::size_t largestSmallBlock = 256;

struct SizeClass {
    std::size_t index, bytes;
};

/// Steps of 16 bytes, then powers of two.
SizeClass classOf(std::size_t bytes) {
    if (bytes <= largestSmallBlock)
        return {(bytes + 15) / 16, (bytes + 15) / 16 * 16};
    return {8 + static_cast<std::size_t>(std::bit_width(bytes - 1)), std::bit_ceil(bytes)};
}

std::uint32_t hashOfText(std::string_view text) {
    std::uint32_t hash = 2166136261;
    for (const char c : text)
        hash = (hash ^ static_cast<std::uint8_t>(c)) * 16777619;
    return hash ^ hash >> 16;
}

/// 0 for a value that holds nothing of the heap's.
Offset objectIn(Value value) {
    switch (value.tag()) {
    case Tag::String:
    case Tag::Table:
    case Tag::Closure:
    case Tag::Coroutine:
    case Tag::Cell: return value.payload();
    case Tag::Native: return offsetIn(value);
    default: return 0;
    }
}

} // namespace

Offset Heap::create(Arena& arena) {
    const auto root = arena.create<Root>();
    Heap heap(arena, root);
    heap.root_.threshold = leastThreshold;
    heap.growBuckets();
    for (auto& shelf : heap.root_.shelves)
        shelf = heap.valueOf(heap.newTable()).payload();
    return root;
}

Offset Heap::allocate(std::size_t bytes) {
    if (bytes > mostLiveBytes)
        throw OutOfMemory();
    const auto size = classOf(bytes);
    auto block = root_.freeBlocks[size.index];
    if (block) {
        root_.freeBlocks[size.index] = at<Offset>(block);
        std::memset(bytes_ + block, 0, bytes);
    } else {
        if (root_.reservedBytes + size.bytes > mostReservedBytes)
            throw OutOfMemory();
        block = arena_.allocate(size.bytes);
        root_.reservedBytes += static_cast<std::uint32_t>(size.bytes);
    }
    root_.liveBytes += static_cast<std::uint32_t>(size.bytes);
    return block;
}

void Heap::release(Offset block, std::size_t bytes) {
    if (!block)
        return;
    const auto size = classOf(bytes);
    at<Offset>(block) = std::exchange(root_.freeBlocks[size.index], block);
    root_.liveBytes -= static_cast<std::uint32_t>(size.bytes);
}

Offset Heap::newObject(Tag tag, std::size_t bytes) {
    const auto object = allocate(bytes);
    at<Header>(object) = {std::exchange(root_.objects, object), tag};
    return object;
}

Offset& Heap::bucketOf(std::uint32_t hash) const {
    return (&at<Offset>(root_.buckets))[hash & (root_.bucketCount - 1)];
}

void Heap::growBuckets() {
    const auto count = std::max(2 * root_.bucketCount, 1024u);
    const auto former = std::exchange(root_.buckets, allocate(count * sizeof(Offset)));
    release(former, std::exchange(root_.bucketCount, count) * sizeof(Offset));
    for (auto object = root_.objects; object; object = at<Header>(object).next)
        if (auto& string = at<String>(object); string.header.tag == Tag::String)
            string.nextInBucket = std::exchange(bucketOf(string.hash), object);
}

Value Heap::findString(std::string_view text) const {
    const auto hash = hashOfText(text);
    for (auto known = bucketOf(hash); known; known = at<String>(known).nextInBucket)
        if (at<String>(known).hash == hash && at<String>(known).text() == text)
            return {Tag::String, known};
    return {};
}

Value Heap::intern(std::string_view text) {
    if (const auto known = findString(text); !known.isNil())
        return known;
    if (root_.stringCount >= root_.bucketCount)
        growBuckets();
    const auto object = newObject(Tag::String, sizeof(String) + text.size());
    auto& string = at<String>(object);
    string.hash = hashOfText(text);
    string.length = static_cast<std::uint32_t>(text.size());
    string.nextInBucket = std::exchange(bucketOf(string.hash), object);
    std::ranges::copy(text, reinterpret_cast<char*>(&string + 1));
    ++root_.stringCount;
    return {Tag::String, object};
}

Table& Heap::newTable(std::uint32_t items, std::uint32_t keys) {
    auto& table = at<Table>(newObject(Tag::Table, sizeof(Table)));
    if (items != 0)
        reserveItems(table, items);
    if (keys != 0)
        rehash(table, keys);
    return table;
}

Value Heap::newCell(Value value) {
    const auto object = newObject(Tag::Cell, sizeof(Cell));
    at<Cell>(object).value = value;
    return {Tag::Cell, object};
}

Value Heap::newClosure(std::uint32_t routine, std::uint32_t cellCount) {
    const auto object = newObject(Tag::Closure, sizeof(Closure) + cellCount * sizeof(Offset));
    at<Closure>(object).routine = routine;
    at<Closure>(object).cellCount = cellCount;
    return {Tag::Closure, object};
}

void Heap::destroy(Offset object) {
    switch (at<Header>(object).tag) {
    case Tag::String: {
        const auto& string = at<String>(object);
        auto* link = &bucketOf(string.hash);
        while (*link != object)
            link = &at<String>(*link).nextInBucket;
        *link = string.nextInBucket;
        --root_.stringCount;
        return release(object, sizeof(String) + string.length);
    }
    case Tag::Closure:
        return release(object, sizeof(Closure) + at<Closure>(object).cellCount * sizeof(Offset));
    case Tag::Cell: return release(object, sizeof(Cell));
    default: {
        const auto& table = at<Table>(object);
        release(table.items, table.capacity * sizeof(Value));
        release(table.nodes, table.nodeCount * sizeof(Node));
        return release(object, sizeof(Table));
    }
    }
}

template <class Visit>
void Heap::forEachPart(Offset object, Visit visit) const {
    switch (at<Header>(object).tag) {
    case Tag::String: return;
    case Tag::Cell: return visit(at<Cell>(object).value);
    case Tag::Closure:
        visit(number(at<Closure>(object).routine));
        for (const auto cell : std::span(at<Closure>(object).cells(), at<Closure>(object).cellCount))
            visit(Value(Tag::Cell, cell));
        return;
    default: {
        const auto& table = at<Table>(object);
        visit(table.metatable ? Value(Tag::Table, table.metatable) : Value());
        for (const auto item : std::span(itemsOf(table), table.length))
            visit(item);
        for (const auto& node : std::span(&at<Node>(table.nodes), table.nodeCount))
            if (!node.value.isNil()) {
                visit(node.key);
                visit(node.value);
            }
    }
    }
}

void Heap::collect(std::vector<Value> roots) {
    std::vector<Offset> waiting;
    const auto mark = [&](Value value) {
        if (const auto object = objectIn(value); object && !std::exchange(at<Header>(object).isMarked, true))
            waiting.push_back(object);
    };
    for (const auto shelf : root_.shelves)
        roots.emplace_back(Tag::Table, shelf);
    std::ranges::for_each(roots, mark);
    while (!waiting.empty()) {
        const auto object = waiting.back();
        waiting.pop_back();
        forEachPart(object, mark);
    }
    for (auto* link = &root_.objects; *link;)
        if (auto& header = at<Header>(*link); std::exchange(header.isMarked, false))
            link = &header.next;
        else
            destroy(std::exchange(*link, header.next));
    // Marking costs as much as there are roots, however little of the heap they hold.
    root_.threshold =
        std::max({2 * root_.liveBytes, leastThreshold, static_cast<std::uint32_t>(16 * roots.size())});
}

std::uint64_t Heap::fingerprint(std::size_t firstShelf) const {
    std::uint64_t sum = 0;
    const auto mix = [&](std::uint64_t part) { sum = std::rotl(sum ^ part, 23) * 0x9E3779B97F4A7C15 + 1; };
    std::vector<Offset> met;
    std::unordered_map<Offset, std::size_t> places;
    const auto add = [&](Value value) {
        mix(static_cast<std::uint64_t>(value.tag()));
        const auto object = objectIn(value);
        if (value.isString())
            return mix(std::hash<std::string_view>()(textOf(value)));
        if (!object)
            return mix(value.payload() | std::uint64_t{value.extra()} << 32);
        if (places.emplace(object, met.size()).second)
            met.push_back(object);
        mix(places[object]);
    };
    for (const auto shelf : std::span(root_.shelves).subspan(firstShelf))
        add({Tag::Table, shelf});
    for (std::size_t next = 0; next < met.size(); ++next) {
        mix(next);
        forEachPart(met[next], add);
    }
    return sum;
}

bool Heap::hasCoroutines() const {
    for (auto object = root_.objects; object; object = at<Header>(object).next)
        if (at<Header>(object).tag == Tag::Coroutine)
            return true;
    return false;
}

void Heap::forgetGlobals() {
    for (auto object = root_.objects; object; object = at<Header>(object).next)
        if (at<Header>(object).tag == Tag::String)
            at<String>(object).global = {};
}

} // namespace diorama::srb2::lua
