// A box that holds all that the viewport draws for an object that is not selected, however it is turned and
// wherever the camera is.
#pragma once

#include "editor/model/open_level.h"

namespace diorama::editor {

Bounds reachOf(const OpenLevel& open, const Placement& placement);
Bounds reachOf(const OpenLevel& open, const LiveObject& object);

} // namespace diorama::editor
