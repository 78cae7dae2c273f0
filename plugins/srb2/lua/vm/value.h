#pragma once

#include <cstdint>

namespace diorama::srb2::lua {

enum class Tag : std::uint8_t {
    Nil,
    Boolean,
    Number,
    String,
    Table,
    Closure,
    Native,    ///< `extra` may lead to a table that is its state
    Coroutine, ///< a table, which holds its stack while it waits
    Record,    ///< a struct of the host's in the arena, which `extra` leads to
    Handle,    ///< anything else of the host's; `extra` is its kind
    Cell,      ///< a local that closures share; no script sees one
};

/// Eight bytes that mean the same wherever the arena is. Only nil, false and 0 have a payload of 0, so the
/// dialect's truth is one test. Strings are interned, so equal values have equal bits.
class Value {
public:
    constexpr Value() = default;
    constexpr Value(Tag tag, std::uint32_t payload, std::uint32_t extra = 0)
        : bits_(payload | std::uint64_t{static_cast<std::uint32_t>(tag) | extra << tagBits} << 32) {}

    /// What a native function gives when it has no result.
    static constexpr Value none() { return {Tag::Cell, 0}; }

    constexpr Tag tag() const { return static_cast<Tag>(high() & ((1 << tagBits) - 1)); }
    constexpr std::uint32_t payload() const { return static_cast<std::uint32_t>(bits_); }
    constexpr std::uint32_t extra() const { return high() >> tagBits; }
    constexpr std::int32_t number() const { return static_cast<std::int32_t>(bits_); }
    /// Of a native function, a record or a handle, whose payloads count from 1.
    constexpr std::uint32_t index() const { return payload() - 1; }

    constexpr bool isNil() const { return bits_ == 0; }
    constexpr bool isTrue() const { return payload() != 0; }
    constexpr bool isNumber() const { return high() == static_cast<std::uint32_t>(Tag::Number); }
    constexpr bool isString() const { return high() == static_cast<std::uint32_t>(Tag::String); }
    constexpr bool isTable() const { return high() == static_cast<std::uint32_t>(Tag::Table); }
    constexpr bool isClosure() const { return high() == static_cast<std::uint32_t>(Tag::Closure); }
    constexpr bool isFunction() const { return isClosure() || tag() == Tag::Native; }

    constexpr bool operator==(const Value&) const = default;

private:
    static constexpr int tagBits = 5;
    constexpr std::uint32_t high() const { return static_cast<std::uint32_t>(bits_ >> 32); }

    std::uint64_t bits_ = 0;
};

/// Unsigned numbers, such as angles and flags, wrap to signed ones.
constexpr Value number(std::int64_t value) {
    return {Tag::Number, static_cast<std::uint32_t>(value)};
}
constexpr Value boolean(bool value) {
    return {Tag::Boolean, value};
}

} // namespace diorama::srb2::lua
