#pragma once

#include "core/base/diagnostics.h"
#include "core/document/patch.h"
#include "core/level/edit.h"

namespace diorama::opensnes {

/// The edit's tiles and their surfaces, in the Tiled map or else in the converted tables.
Patches patchTiles(const Level& level, const Edit& edit, const FileReader& files, Diagnostics& diagnostics);

} // namespace diorama::opensnes
