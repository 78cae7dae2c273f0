#pragma once

#include <fmt/core.h>

#include <string>

namespace diorama::test {

inline std::string repeated(std::string_view text, std::size_t count) {
    std::string all;
    all.reserve(text.size() * count);
    while (count-- > 0)
        all += text;
    return all;
}

/// `before` and `after` round each number from 0.
inline std::string numbered(std::string_view before, std::string_view after, std::size_t count) {
    std::string all;
    for (std::size_t number = 0; number < count; ++number)
        all += fmt::format("{}{}{}", before, number, after);
    return all;
}

} // namespace diorama::test
