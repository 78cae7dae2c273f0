#pragma once

#include "core/engine.h"

namespace diorama::papermario {

bool isOurs(FileId path, const FileReader& files);
Project locateProject(Project named, Reach reach, const FileReader& files, Diagnostics& diagnostics);

} // namespace diorama::papermario
