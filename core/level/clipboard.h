#pragma once

#include "core/base/diagnostics.h"
#include "core/level/edit.h"

namespace diorama {

/// CSV with a row for each placement, and an empty cell for a field that its file does not set.
std::string copyText(const Level& level, const Selection& selection);

/// Adds the rows of `text`, from any level or a spreadsheet. The first lands on `position` and the others
/// keep their distance; with no position, they all stay where they were.
std::optional<Edit> pasteEdit(const Level& level, std::string_view text, const std::optional<Vec3>& position,
                              Diagnostics& diagnostics);

} // namespace diorama
