// Sources that define types but are no whole map, such as one enemy's file.
#pragma once

#include "core/play/runtime.h"

namespace diorama::papermario {

bool hasOnlyTypes(const Level& level);
/// Its survey has the types, and its first step says why it cannot play. Null after a compile error.
std::shared_ptr<const Runtime> loadTypesOnly(const Level& level, const FileReader& files,
                                             Diagnostics& diagnostics);

} // namespace diorama::papermario
