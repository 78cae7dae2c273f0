// What the Edit menu does to the selection.
#pragma once

#include "editor/model/open_level.h"

namespace diorama::editor {

/// "Beetle", or "3 objects".
QString selectionName(const OpenLevel& open);
/// Its hitbox, or else its sprites, or else a marker. Relative to its position.
Bounds bodyOf(const Look& look, const Description& description);

void addObject(OpenLevel& open, const std::string& type, const Vec3& position);
void deleteSelection(OpenLevel& open);
void duplicateSelection(OpenLevel& open);
void nudgeSelection(OpenLevel& open, const Vec3& offset);
void dropSelectionToFloor(OpenLevel& open);
void copySelection(const OpenLevel& open);
/// With no position, the objects land where they were copied from.
void paste(OpenLevel& open, const std::optional<Vec3>& position);

/// Neither takes what is hidden or locked.
void selectAll(OpenLevel& open);
void selectSameType(OpenLevel& open);
void isolateSelection(OpenLevel& open);
void showAll(OpenLevel& open);
void goToBehaviour(OpenLevel& open, const std::string& type);

} // namespace diorama::editor
