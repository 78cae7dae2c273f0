#pragma once

#include "core/engine.h"

namespace diorama::srb2 {

/// It goes at the end of the last SOC, or as Lua where the add-on has only that.
std::optional<NewType> writeNewType(const Level& level, const Survey& survey, TypeTemplate kind,
                                    std::string_view typed, const FileReader& files,
                                    Diagnostics& diagnostics);

} // namespace diorama::srb2
