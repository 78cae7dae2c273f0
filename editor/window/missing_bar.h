#pragma once

#include "editor/model/open_level.h"

class QWidget;

namespace diorama::editor {

/// Shows while a header, a picture or a mesh of the level cannot be found, and offers to locate it.
QWidget* makeMissingBar(OpenLevel& open);

} // namespace diorama::editor
