// Whether a checkout's structs are those that the editor and the preview take them for.
#pragma once

#include "plugins/papermario/files/scan.h"

namespace diorama::papermario {

/// The records that are edited must have the members that the editor names. False after an error.
bool checkMembers(const Sources& sources, Diagnostics& diagnostics);
/// The records that the preview shares with the map's code must lie as they do on the console. False after
/// an error.
bool checkLayouts(const Sources& sources, Diagnostics& diagnostics);

} // namespace diorama::papermario
