#pragma once

#include "core/c/preprocess/unit.h"

namespace diorama::c::pp {

/// One operand of a macro's body. The `#` and `##` around it are folded in.
struct BodyItem {
    enum class Role : std::uint8_t { Text, Parameter, Optional };

    PpToken token;
    Role role = Role::Text;
    bool isStringized = false;
    bool pastesLeft = false;
    bool pastesRight = false;
    /// A parameter's position, or how many of the next items stand inside a `__VA_OPT__`.
    std::uint32_t index = 0;

    bool takesArgumentAsWritten() const { return isStringized || pastesLeft || pastesRight; }
};

struct Macro {
    enum class Kind : std::uint8_t { Object, Function, Line, File, Counter, HasInclude, HasIncludeNext };

    Kind kind = Kind::Object;
    std::string_view name;
    Span span;
    std::vector<std::uint32_t> parameters;
    std::vector<BodyItem> body;
    /// Its last parameter takes all remaining arguments.
    bool isVariadic = false;
    bool isExpanding = false;
};

/// `tokens` is what follows the name in a `#define`. Empty after an error.
std::optional<Macro> readMacro(const PpToken& name, std::span<const PpToken> tokens, Unit& unit);

bool isSameDefinition(const Macro& left, const Macro& right);

} // namespace diorama::c::pp
