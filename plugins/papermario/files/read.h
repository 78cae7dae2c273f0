#pragma once

#include "core/engine.h"

namespace diorama::papermario {

bool isOurs(FileId path, const FileReader& files);
Project locateProject(Project named, Reach reach, const FileReader& files, Diagnostics& diagnostics);

std::optional<Level> readLevel(const Project& project, const FileReader& files, const Level* previous,
                               Diagnostics& diagnostics);

} // namespace diorama::papermario
