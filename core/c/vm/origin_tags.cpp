#include "core/c/vm/origin_tags.h"

#include <cmath>

namespace diorama::c {

std::uint32_t bitsOf(double value, Storage storage) {
    switch (storage) {
    case Storage::Int8: return bitsOf(value, Form::U8);
    case Storage::Int16: return bitsOf(value, Form::U16);
    case Storage::Int32: return bitsOf(value, Form::Int32);
    case Storage::Float32: break;
    }
    return bitsOf(value, Form::Float32);
}

std::uint32_t bitsOf(double value, Form form) {
    const auto whole = std::abs(value) < 0x1p63 ? static_cast<std::int64_t>(value) : 0;
    switch (form) {
    case Form::S8: return static_cast<std::uint32_t>(static_cast<std::int8_t>(whole));
    case Form::U8: return static_cast<std::uint8_t>(whole);
    case Form::S16: return static_cast<std::uint32_t>(static_cast<std::int16_t>(whole));
    case Form::U16: return static_cast<std::uint16_t>(whole);
    case Form::Float32: return std::bit_cast<std::uint32_t>(static_cast<float>(value));
    default: return static_cast<std::uint32_t>(whole);
    }
}

} // namespace diorama::c
