// What the Edit menu does to the selection.
#pragma once

#include "core/level/arrange.h"
#include "editor/model/open_level.h"

namespace diorama::editor {

/// How far below an object's body its range is laid, in two dimensions.
inline constexpr double rangeGap = 4;

/// "Beetle", or "3 objects".
QString selectionName(const OpenLevel& open);
/// Its hitbox, or else its sprites, or else a marker. Relative to its position.
Bounds bodyOf(const Look& look, const Description& description);

/// How far it is to the floor.
Vec3 dropFor(const OpenLevel& open, const Placement& placement);

/// Into the area that is showing.
Edit addingEdit(const OpenLevel& open, const std::string& type, std::span<const Vec3> positions);
void addObjects(OpenLevel& open, const std::string& type, std::span<const Vec3> positions);
void addObject(OpenLevel& open, const std::string& type, const Vec3& position);
void deleteSelection(OpenLevel& open);
void duplicateSelection(OpenLevel& open);
void nudgeSelection(OpenLevel& open, const Vec3& offset);
void dropSelectionToFloor(OpenLevel& open);
/// In two dimensions by their bodies, and in three by their positions.
void alignSelection(OpenLevel& open, int axis, Side side);
void distributeSelection(OpenLevel& open, int axis);
/// Points that field of each selected object at the target.
void linkSelection(OpenLevel& open, const std::string& field, PlacementId target);
void applyFix(OpenLevel& open, PlacementId id, const Fix& fix);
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
