#pragma once

#include "core/c/allowance.h"
#include "core/c/syntax/semantics.h"

namespace diorama::c {

/// With each typedef spelt out, a few function types can name more parts than any walk would finish.
inline const Type* requireFewParts(const Type* function, Span span, Semantics& rules) {
    constexpr std::size_t mostParts = 4096;
    std::vector<const Type*> parts{function};
    for (std::size_t at = 0; at < parts.size(); ++at) {
        const auto& part = *parts[at];
        if (part.base)
            parts.push_back(part.base);
        parts.insert(parts.end(), part.parameters.begin(), part.parameters.end());
        if (parts.size() > mostParts)
            rules.fail(span, "this function's type has more than {} parts", mostParts);
    }
    Allowance::spendSteps(parts.size());
    return function;
}

} // namespace diorama::c
