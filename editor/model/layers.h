// What the Object menu and the outliner do with layers, groups and names. Each is an undo step.
#pragma once

#include "editor/model/open_level.h"

namespace diorama::editor {

/// Its own name, or the editor's label for it, or its type's title.
QString nameOf(const OpenLevel& open, const Placement& placement);
/// In the file, where its format has names; otherwise for the editor alone.
void renameObject(OpenLevel& open, PlacementId id, const QString& name);
void renameFolder(OpenLevel& open, int key, const QString& name);

/// It takes the selection, and new objects.
void addLayer(OpenLevel& open);
void moveSelectionToLayer(OpenLevel& open, int key);
void removeFolder(OpenLevel& open, int key);
void groupSelection(OpenLevel& open);
void ungroupSelection(OpenLevel& open);
/// With the others of its group that can be picked.
Selection withGroup(const OpenLevel& open, PlacementId id);

} // namespace diorama::editor
