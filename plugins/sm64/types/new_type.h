#pragma once

#include "core/engine.h"

namespace diorama::sm64 {

/// Its script, its C and its collision each go at the end of a file of their kind.
std::optional<NewType> writeNewType(const Level& level, const Survey& survey, TypeTemplate kind,
                                    std::string_view typed, const FileReader& files,
                                    Diagnostics& diagnostics);

} // namespace diorama::sm64
