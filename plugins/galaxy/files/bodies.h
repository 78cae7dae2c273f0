#pragma once

#include "plugins/galaxy/files/stage.h"

namespace diorama::galaxy {

/// Fills in `Stage::meshes` and `Stage::bodies`. One that cannot be read is reported, and left out.
void readBodies(Stage& stage, const Project& project, const FileReader& files, const Stage* previous,
                Diagnostics& diagnostics);

} // namespace diorama::galaxy
