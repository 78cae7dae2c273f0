#pragma once

#include "core/engine.h"

namespace diorama::orchard {

/// Each line is blank, a `#` comment, or `TYPE X Y SPEED`. The fields of a placement are in that order.
std::optional<Level> readLevel(const Project& project, const FileReader& files, Diagnostics& diagnostics);

} // namespace diorama::orchard
