// How rows name each other: by a switch, a group, a rail's id, or the id of a parent.
#pragma once

#include "core/base/diagnostics.h"
#include "core/level/edit.h"
#include "plugins/galaxy/files/stage.h"

namespace diorama::galaxy {

bool isLinkColumn(std::string_view column);

std::vector<Link> linksOf(const Stage& stage);

std::optional<Edit> linkRows(const Level& level, const Placement& from, std::string_view column,
                             const Placement& to, Diagnostics& diagnostics);

/// Where its additions hold both ends of a link, gives that link a number of its own.
Edit withCopiesLinked(const Level& level, Edit edit, Diagnostics& diagnostics);

} // namespace diorama::galaxy
