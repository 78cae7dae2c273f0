#pragma once

#include "editor/model/open_level.h"

class QWidget;

namespace diorama::editor {

class Viewport;

/// Asks for a name and a template, writes the behaviour, places one in view and opens its source.
void askForNewType(OpenLevel& open, const Viewport& viewport, QWidget* parent);

} // namespace diorama::editor
