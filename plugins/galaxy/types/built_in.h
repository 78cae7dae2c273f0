// The names that the games give a meaning without any class of the user's.
#pragma once

#include "plugins/galaxy/files/stage.h"

#include <span>

namespace diorama::galaxy {

struct BuiltInType {
    std::string_view name;
    std::string_view title;
    std::string_view table;
    std::string_view help;
    /// The game that has it, or 0 for both.
    int game = 0;
    /// What Obj_arg0 and so on mean.
    std::array<std::string_view, 3> arguments{};
};

std::span<const BuiltInType> builtInTypes();
/// The table that a new placement of this name goes into.
std::string_view tableFor(const Stage& stage, std::string_view name);

} // namespace diorama::galaxy
