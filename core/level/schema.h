#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace diorama {

/// Empty where a field has no value. A float that an engine keeps in 32 bits stays one, to print as one.
using Value = std::variant<std::monostate, std::int64_t, float, double, std::string>;

enum class FieldKind : std::uint8_t {
    Integer,
    Real,
    Text,
    Choice, ///< an integer with names for its values
    Flags,  ///< an integer with names for its bits
    Type,   ///< text: the `ObjectType::key` of the placement
};

struct NamedValue {
    std::string name;
    std::int64_t value = 0;
};

/// All that the inspector, the handles, the checks and the command line know about a field.
struct FieldSchema {
    std::string name;
    FieldKind kind = FieldKind::Integer;
    /// For numbers, and for a type that is a number. A new value outside it is refused.
    double minimum = 0;
    double maximum = 0;
    std::string unit;
    std::string help;
    /// For text: the usual ones, to choose from.
    std::vector<NamedValue> names;
    /// What the engine uses where the file gives none. Empty if there is no such thing, as for a position.
    Value fallback;
    /// Set for an absolute coordinate on this axis that travels with its owner, where the file sets it.
    std::optional<int> travelsAlong;
    /// For a field that travels: a new placement starts with its own coordinate plus this.
    double initialOffset = 0;
    /// For flags: values that the engine takes as others, whose bits are the ones to tick.
    std::map<std::int64_t, std::int64_t> readAs;
    /// For a number whose bytes matter more than its size.
    bool showsHex = false;
    /// For people, where it says more than `name`.
    std::string label;
    /// It names another placement, which `Engine::linkEdit` can point it at.
    bool isLink = false;
};

} // namespace diorama
