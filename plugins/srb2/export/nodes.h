#pragma once

#include "core/base/diagnostics.h"
#include "exporters/wad/wad.h"

namespace diorama::srb2 {

/// Whether a map's lumps, marker first, hold nodes that the game can use.
bool hasNodes(const std::vector<wad::Lump>& lumps);
/// Has `zdbsp` build them. If it cannot, the lumps stay as they are, with a warning at `map`.
void addNodes(std::vector<wad::Lump>& lumps, FileId map, Diagnostics& diagnostics);

} // namespace diorama::srb2
