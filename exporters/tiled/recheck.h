#pragma once

#include "core/document/patch.h"
#include "exporters/tiled/map.h"

namespace diorama::tiled {

/// Whether `readMap` still gives a map, now that `files` have had the patches. It does not read again the
/// objects that they left alone, but counts them towards the limits.
bool staysReadable(const Map& before, const Patches& patches, const FileReader& files);

} // namespace diorama::tiled
