// Drags that leave the level as it is.
#pragma once

#include "editor/viewport/drags.h"

namespace diorama::editor {

/// Holds a live object under the pointer, for this run alone. Null if it is gone.
std::unique_ptr<Drag> startCarrying(OpenLevel& open, ObjectId object);
/// Answers `OpenLevel::boxRequested`.
std::unique_ptr<Drag> startDrawingBox(OpenLevel& open);

} // namespace diorama::editor
