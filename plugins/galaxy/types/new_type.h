#pragma once

#include "core/engine.h"

namespace diorama::galaxy {

/// Its class goes at the end of the level's last source. A row finds it by its name.
std::optional<NewType> writeNewType(const Level& level, const Survey& survey, TypeTemplate kind,
                                    std::string_view typed, const FileReader& files,
                                    Diagnostics& diagnostics);

} // namespace diorama::galaxy
