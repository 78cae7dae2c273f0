#pragma once

#include "core/c/data_model.h"

#include <bit>
#include <stdexcept>
#include <type_traits>

namespace diorama::c {

static_assert(std::endian::native == std::endian::little, "guest memory is read in place");

/// The guest's address of a `T`. Four bytes, so it can stand in the host's view of a guest struct.
template <class T>
struct GuestPtr {
    Address address = 0;

    explicit operator bool() const { return address != 0; }
    GuestPtr operator+(std::int64_t count) const {
        return {address + static_cast<Address>(count) * static_cast<Address>(sizeof(T))};
    }
    bool operator==(const GuestPtr&) const = default;
};

/// A register's contents: an argument or a result, with its origin if it has one.
struct Value {
    std::uint64_t bits = 0;

    /// From a number, an enum or a `GuestPtr`, extended as its type says.
    template <class T>
    [[gnu::always_inline]] static Value of(T value) {
        if constexpr (std::is_enum_v<T>)
            return of(static_cast<std::underlying_type_t<T>>(value));
        else if constexpr (sizeof(T) == 8)
            return {__builtin_bit_cast(std::uint64_t, value)};
        else if constexpr (std::is_integral_v<T>)
            return {static_cast<std::uint32_t>(value)};
        else
            return {__builtin_bit_cast(std::uint32_t, value)};
    }

    template <class T>
    [[gnu::always_inline]] T as() const {
        if constexpr (std::is_same_v<T, bool>)
            return static_cast<std::uint32_t>(bits) != 0;
        else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>)
            return static_cast<T>(bits);
        else if constexpr (sizeof(T) == 8)
            return __builtin_bit_cast(T, bits);
        else
            return __builtin_bit_cast(T, static_cast<std::uint32_t>(bits));
    }
};

/// Something that the guest asked for and cannot have. Thrown inside a native, it becomes a trap at the call.
struct Fault : std::runtime_error {
    using std::runtime_error::runtime_error;
};

} // namespace diorama::c
