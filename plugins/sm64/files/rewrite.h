// From new values of a placement's fields to new text for its command.
#pragma once

#include "core/document/patch.h"
#include "plugins/sm64/files/placements.h"

namespace diorama::sm64 {

/// By field. None is empty.
using Changes = std::map<std::string, Value, std::less<>>;

/// Patches within the command of one of the level's placements. Areas and warps are left to the caller.
Patches rewriteCommand(const Level& level, const Placement& placement, const Changes& changes,
                       Diagnostics& diagnostics);

struct NewCommand {
    EntryKind kind = EntryKind::Object;
    std::string text;
};

/// The type and the preset among `fields` choose its kind. Empty after an error.
std::optional<NewCommand> newCommand(const Level& level, const Changes& fields, Diagnostics& diagnostics);

std::int64_t integerIn(const Changes& changes, std::string_view field, std::int64_t otherwise = 0);
const Entry& entryOf(const Level& level, const Placement& placement);

} // namespace diorama::sm64
