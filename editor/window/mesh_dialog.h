#pragma once

#include "editor/model/open_level.h"

class QWidget;

namespace diorama::editor {

QStringList meshPatterns();
/// Asks what the mesh is for, and adds it to the level's manifest as one undo step.
void importMesh(OpenLevel& open, const QString& path, QWidget* parent);

} // namespace diorama::editor
