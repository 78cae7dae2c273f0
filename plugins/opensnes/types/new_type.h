#pragma once

#include "core/engine.h"

namespace diorama::opensnes {

/// Its functions go before the one that registers the game's types.
std::optional<NewType> writeNewType(const Level& level, const Survey& survey, TypeTemplate kind,
                                    std::string_view typed, const FileReader& files,
                                    Diagnostics& diagnostics);

} // namespace diorama::opensnes
