// A TEXTMAP can write any number, but the game keeps most in 16 bits, or in 16.16.
#pragma once

#include "plugins/srb2/map/map.h"
#include "plugins/srb2/map/udmf_text.h"

namespace diorama::srb2 {

/// Empty if the value fits its key.
std::optional<std::string> whyUnfit(const UdmfAssignment& assignment);

/// Warns of each value that does not fit, outside the Things. The map is UDMF.
void checkGeometryRanges(const Map& map, Diagnostics& diagnostics);

} // namespace diorama::srb2
