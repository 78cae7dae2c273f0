#pragma once

#include "core/engine.h"

namespace diorama::opensnes {

bool isOurs(FileId path, const FileReader& files);
Project locateProject(Project named, Reach reach, const FileReader& files, Diagnostics& diagnostics);

} // namespace diorama::opensnes
