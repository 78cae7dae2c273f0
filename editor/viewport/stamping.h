#pragma once

#include "editor/viewport/drags.h"

namespace diorama::editor {

/// Lays out objects in the toolbox's pattern.
std::unique_ptr<Drag> startStamping(OpenLevel& open, std::string type);
/// How to use the pattern, for the status bar.
QString stampHint(Pattern pattern, const QString& title);

} // namespace diorama::editor
