// Strings, tables and closures, all in the arena, with a collector that marks and sweeps.
#pragma once

#include "core/play/arena.h"
#include "plugins/srb2/lua/vm/value.h"

#include <array>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace diorama::srb2::lua {

using Offset = Arena::Offset;

struct Header {
    Offset next = 0;
    Tag tag = Tag::Nil;
    bool isMarked = false;
    /// Of a string: its place in `Library::words`, or 0.
    std::uint16_t word = 0;
};

/// Where a record has a number that is simply read or written. 0 asks the host.
struct Access {
    std::uint16_t readAt = 0, writeAt = 0;
};

/// Its bytes follow it.
struct String {
    Header header;
    /// The global of this name, once it has been looked up.
    Value global;
    std::uint32_t hash = 0, length = 0;
    Offset nextInBucket = 0;
    /// To the field of this name.
    Access access;

    std::string_view text() const { return {reinterpret_cast<const char*>(this + 1), length}; }
};

struct Node {
    Value key, value;
};

struct Table {
    Header header;
    Offset metatable = 0;
    /// 1 + its constructor's place in `Outline::constructors`, or 0.
    std::uint32_t constructor = 0;
    /// The values of the keys 1 to `length`. The last is never nil, and no node has the key after it.
    Offset items = 0;
    std::uint32_t length = 0, capacity = 0;
    /// Open addressing. A key whose value is nil keeps its node until the table grows.
    Offset nodes = 0;
    std::uint32_t nodeCount = 0, usedNodes = 0;
};

/// The offsets of its cells follow it.
struct Closure {
    Header header;
    std::uint32_t routine = 0, cellCount = 0;

    Offset* cells() { return reinterpret_cast<Offset*>(this + 1); }
};

struct Cell {
    Header header;
    Value value;
};

struct OutOfMemory {};

/// A view of a heap. Nothing is freed but by `collect`, so values may be held in C++ between collections.
class Heap {
public:
    static constexpr std::size_t mostLiveBytes = 32 << 20;

    /// Gives the offset of a new, empty heap.
    static Offset create(Arena& arena);
    Heap(Arena& arena, Offset root) : arena_(arena), bytes_(arena.data()), root_(arena.at<Root>(root)) {}

    template <class T>
    T& at(Offset offset) const {
        return *reinterpret_cast<T*>(bytes_ + offset);
    }
    String& stringOf(Value value) const { return at<String>(value.payload()); }
    std::string_view textOf(Value value) const { return stringOf(value).text(); }
    Table& tableOf(Value value) const { return at<Table>(value.payload()); }
    Value valueOf(const Table& table) const {
        return {Tag::Table, static_cast<Offset>(reinterpret_cast<const std::byte*>(&table) - bytes_)};
    }

    Value intern(std::string_view text);
    /// Nil if there is no such string.
    Value findString(std::string_view text) const;
    Table& newTable(std::uint32_t items = 0, std::uint32_t keys = 0);
    Value newCell(Value value);
    Value newClosure(std::uint32_t routine, std::uint32_t cellCount);

    /// Tables that are never collected, for the machine and its host to keep things in.
    static constexpr std::size_t shelfCount = 16;
    Table& shelf(std::size_t index) const { return at<Table>(root_.shelves[index]); }

    Value* itemsOf(const Table& table) const { return &at<Value>(table.items); }
    /// Null if it has no node.
    Node* findNode(const Table& table, Value key, std::uint32_t hash) const {
        if (table.nodeCount == 0)
            return nullptr;
        for (auto* nodes = &at<Node>(table.nodes);; ++hash) {
            auto& node = nodes[hash & (table.nodeCount - 1)];
            if (node.key == key)
                return &node;
            if (node.key.isNil())
                return nullptr;
        }
    }
    Value get(const Table& table, Value key) const {
        if (key.isNumber() && key.index() < table.length)
            return itemsOf(table)[key.index()];
        const auto* node = findNode(table, key, hashOf(key));
        return node ? node->value : Value();
    }
    /// The key is not nil.
    void set(Table& table, Value key, Value value);
    void append(Table& table, Value value) { set(table, number(table.length + 1), value); }
    /// As a constructor does: a nil among them does not end the list. `first` counts from 1.
    void setItems(Table& table, std::uint32_t first, std::span<const Value> values);
    /// Where a traversal is after this key; empty if the table never had it. It starts at 0.
    std::optional<std::uint32_t> placeAfter(const Table& table, Value key) const;
    /// The next pair from `place` on, which it moves. A nil key at the end.
    Node nextPair(const Table& table, std::uint32_t& place) const;

    bool wantsCollection() const { return root_.liveBytes > root_.threshold; }
    std::size_t liveBytes() const { return root_.liveBytes; }
    /// Frees all that neither these nor the shelves lead to.
    void collect(std::vector<Value> roots);
    /// Equal for two heaps in which these shelves lead to the same things, wherever they lie.
    std::uint64_t fingerprint(std::size_t firstShelf) const;
    /// Whether any coroutine has not been collected.
    bool hasCoroutines() const;
    void forgetGlobals();

private:
    static constexpr std::size_t sizeClasses = 40;
    struct Root {
        std::array<Offset, sizeClasses> freeBlocks{};
        std::array<Offset, shelfCount> shelves{};
        Offset objects = 0;
        Offset buckets = 0;
        std::uint32_t bucketCount = 0, stringCount = 0;
        std::uint32_t liveBytes = 0, threshold = 0, reservedBytes = 0;
    };

    std::uint32_t hashOf(Value key) const {
        const auto mixed = key.payload() * 0x9E3779B1u;
        return key.isString() ? stringOf(key).hash : mixed ^ mixed >> 15;
    }
    /// Zeroed.
    Offset allocate(std::size_t bytes);
    void release(Offset block, std::size_t bytes);
    Offset newObject(Tag tag, std::size_t bytes);
    void destroy(Offset object);
    Offset& bucketOf(std::uint32_t hash) const;
    void growBuckets();
    template <class Visit>
    void forEachPart(Offset object, Visit visit) const;

    void reserveItems(Table& table, std::uint32_t count);
    void rehash(Table& table, std::uint32_t furtherKeys);
    void insertNode(Table& table, Value key, Value value);
    Value takeFromNodes(Table& table, std::uint32_t index);
    void settleLength(Table& table);

    Arena& arena_;
    std::byte* bytes_;
    Root& root_;
};

/// How the 27 bits of `Value::extra` lead into the arena.
constexpr Offset offsetIn(Value value) {
    return value.extra() * 16;
}

} // namespace diorama::srb2::lua
