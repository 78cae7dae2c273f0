// Conversions between number types.
#pragma once

#include "core/c/vm/cpu.h"

#include <limits>
#include <tuple>

namespace diorama::c {

/// As SSE2 does it: what does not fit becomes the lowest integer.
template <class Signed>
DIORAMA_C_INLINE Signed truncateSigned(double number) {
    constexpr auto lowest = std::numeric_limits<Signed>::min();
    constexpr auto limit = -static_cast<double>(lowest);
    return number >= -limit && number < limit ? static_cast<Signed>(number) : lowest;
}

/// SSE2 has only the signed conversion, so the upper half of the range is shifted down for it.
template <class Unsigned>
DIORAMA_C_INLINE Unsigned truncateUnsigned(double number) {
    using Signed = std::make_signed_t<Unsigned>;
    constexpr auto topBit = static_cast<Unsigned>(std::numeric_limits<Signed>::min());
    if (number >= static_cast<double>(topBit))
        return static_cast<Unsigned>(truncateSigned<Signed>(number - static_cast<double>(topBit))) ^ topBit;
    return static_cast<Unsigned>(truncateSigned<Signed>(number));
}

template <Op op, class FromType, class ToType, Form originForm = Form::AsWritten>
struct Conversion {
    static constexpr Op name = op;
    using From = FromType;
    using To = ToType;
    /// `AsWritten` if it ends the origin.
    static constexpr Form form = originForm;
};

// clang-format off
using Conversions = std::tuple<
    Conversion<Op::ExtendS8, std::uint32_t, std::int8_t, Form::S8>,
    Conversion<Op::ExtendU8, std::uint32_t, std::uint8_t, Form::U8>,
    Conversion<Op::ExtendS16, std::uint32_t, std::int16_t, Form::S16>,
    Conversion<Op::ExtendU16, std::uint32_t, std::uint16_t, Form::U16>,
    Conversion<Op::S32ToF32, std::int32_t, float, Form::Float32>,
    Conversion<Op::F32ToS32, float, std::int32_t, Form::Int32>,
    Conversion<Op::S32To64, std::int32_t, std::int64_t>,
    Conversion<Op::U32To64, std::uint32_t, std::uint64_t>,
    Conversion<Op::Wrap64, std::uint64_t, std::uint32_t>,
    Conversion<Op::U32ToF32, std::uint32_t, float>,
    Conversion<Op::S64ToF32, std::int64_t, float>,
    Conversion<Op::U64ToF32, std::uint64_t, float>,
    Conversion<Op::S32ToF64, std::int32_t, double>,
    Conversion<Op::U32ToF64, std::uint32_t, double>,
    Conversion<Op::S64ToF64, std::int64_t, double>,
    Conversion<Op::U64ToF64, std::uint64_t, double>,
    Conversion<Op::F32ToF64, float, double>,
    Conversion<Op::F64ToF32, double, float>,
    Conversion<Op::F64ToS32, double, std::int32_t>,
    Conversion<Op::F64ToU32, double, std::uint32_t>,
    Conversion<Op::F64ToS64, double, std::int64_t>,
    Conversion<Op::F64ToU64, double, std::uint64_t>>;
// clang-format on

template <class To, class From>
DIORAMA_C_INLINE To convert(From number) {
    if constexpr (std::is_integral_v<From> || std::is_floating_point_v<To>)
        return static_cast<To>(number);
    else if constexpr (std::is_signed_v<To>)
        return truncateSigned<To>(number);
    else
        return truncateUnsigned<To>(number);
}

template <Op op, bool tracked>
    requires(isBetween(op, Op::ExtendS8, Op::F64ToU64))
DIORAMA_C_INLINE bool execute(Cpu& cpu) {
    using Row = std::tuple_element_t<placeAfter(Op::ExtendS8, op), Conversions>;
    static_assert(Row::name == op);
    const auto result = Value::of(convert<typename Row::To>(cpu.b<typename Row::From>()));
    if constexpr (tracked && Row::form != Form::AsWritten)
        if (const auto literal = literalOf(cpu.window[cpu.ip->b]))
            return cpu.give(withOrigin(static_cast<std::uint32_t>(result.bits), literal, Row::form));
    return cpu.give(result);
}

} // namespace diorama::c
