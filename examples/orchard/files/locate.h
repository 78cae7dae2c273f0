#pragma once

#include "core/engine.h"

namespace diorama::orchard {

bool isOurs(FileId path);
/// The level's file comes first, and its C sources follow.
Project locateProject(Project named, Reach reach, Diagnostics& diagnostics);

} // namespace diorama::orchard
