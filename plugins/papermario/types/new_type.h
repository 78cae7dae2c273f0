#pragma once

#include "core/engine.h"

namespace diorama::papermario {

/// A walker is an NPC, and the others are entities. Each goes at the end of the file that places its kind.
std::optional<NewType> writeNewType(const Level& level, const Survey& survey, TypeTemplate kind,
                                    std::string_view typed, const FileReader& files,
                                    Diagnostics& diagnostics);

} // namespace diorama::papermario
