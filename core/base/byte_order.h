// Numbers in binary files. The caller has checked that they lie inside the bytes.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <string>
#include <string_view>

namespace diorama {

template <class Number>
Number numberAt(std::string_view bytes, std::size_t offset, std::endian order) {
    std::array<char, sizeof(Number)> raw{};
    bytes.copy(raw.data(), raw.size(), offset);
    if (order != std::endian::native)
        std::ranges::reverse(raw);
    return std::bit_cast<Number>(raw);
}

/// At the end of `bytes`, it appends.
template <class Number>
void putNumber(std::string& bytes, std::size_t offset, std::type_identity_t<Number> number,
               std::endian order) {
    auto raw = std::bit_cast<std::array<char, sizeof(Number)>>(number);
    if (order != std::endian::native)
        std::ranges::reverse(raw);
    bytes.replace(offset, raw.size(), raw.data(), raw.size());
}

template <class Number>
void appendNumber(std::string& bytes, std::type_identity_t<Number> number, std::endian order) {
    putNumber<Number>(bytes, bytes.size(), number, order);
}

inline void padTo(std::string& bytes, std::size_t multiple, char filler = '\0') {
    bytes.append((multiple - bytes.size() % multiple) % multiple, filler);
}

} // namespace diorama
