#pragma once

#include "core/engine.h"

namespace diorama::sm64 {

bool isOurs(FileId path, const FileReader& files);

/// A folder brings its level's sources. So does a level script that is named alone, if `reach` allows.
Project locateProject(Project named, Reach reach, const FileReader& files, Diagnostics& diagnostics);

} // namespace diorama::sm64
