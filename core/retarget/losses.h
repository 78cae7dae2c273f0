// The parts of a report that come from looking at one level.
#pragma once

#include "core/retarget/report.h"
#include "core/retarget/target.h"

namespace diorama::retarget {

/// Those of one object that hold something, and that are not its type, position, angles or scale. The members
/// of one record count as one field.
void reportFields(const Source& source, std::size_t index, Report& report);
/// All that is not an object: ground, paths, links, scripts, and other maps.
void reportLevelParts(const Source& source, Report& report);
/// What the target engine's own checks and budgets say of the edited level.
void reportChecks(const Target& target, Report& report);
/// Messages that differ only in their numbers become one line.
void reportMessages(const Diagnostics& messages, const Target& target, Report& report);

/// With no word of the starter's temporary folder, which is gone by the time anyone reads this.
std::string lastingText(std::string message, const Target& target);

} // namespace diorama::retarget
