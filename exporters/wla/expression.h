// The numbers of WLA-DX assembly.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

namespace diorama::wla {

struct Number {
    std::uint32_t value = 0;
    /// It comes from a label, so it holds its own bank.
    bool isAddress = false;
};

using Names = std::function<std::optional<Number>(std::string_view)>;

/// Nothing if it cannot be worked out, and then `problem` says why.
std::optional<Number> evaluate(std::string_view text, const Names& names, std::string& problem);

} // namespace diorama::wla
