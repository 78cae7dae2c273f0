#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace diorama::c {

/// A function with its body, or a variable that is not `extern`.
struct WrittenDefinition {
    /// In C++, with its namespaces and classes: "MR::isStep", "Coin::Coin".
    std::string name;
    /// The last word of its type that is no qualifier, such as "Gfx" or "void". Empty for a constructor.
    std::string type;
    /// Of its name.
    std::uint32_t offset = 0;
    bool isStatic = false;
    bool isFunction = false;

    bool operator==(const WrittenDefinition&) const = default;
};

struct SourceOutline {
    /// Those of every branch of a conditional.
    std::vector<WrittenDefinition> definitions;
    /// As written, and but for those that end in ".h" or ".hpp".
    std::vector<std::string> includes;
};

/// From the text alone, so it misses what macros write. A macro that only wraps a name, as in `N(name)` or
/// `CALLABLE(name) {`, is seen through.
SourceOutline outlineDefinitions(std::string_view text);

} // namespace diorama::c
