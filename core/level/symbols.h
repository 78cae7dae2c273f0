#pragma once

#include "core/base/span.h"

#include <vector>

namespace diorama {

/// A name that a script can use.
struct Symbol {
    enum class Kind : std::uint8_t { Function, Macro, Constant, Variable, Type, Member, Keyword };

    std::string name;
    Kind kind = Kind::Function;
    /// As it is declared: "void cur_obj_scale(f32 scale)".
    std::string declaration;
    /// Its definition, or else its declaration; no file if it has neither.
    Span span;
    /// For a member, the type that has it; for a class, its base.
    std::string owner;
    /// Its type or its result's, without pointers: whose members may follow it.
    std::string type;
    std::string help;
};

using Symbols = std::vector<Symbol>;

} // namespace diorama
