#pragma once

#include "core/engine.h"

class QWidget;

namespace diorama::editor {

/// Opens a dialog over the window, and returns. Each change is remembered as it is made.
void editBindings(const Description& description, QWidget* parent);

} // namespace diorama::editor
