#pragma once

#include "core/engine.h"

namespace diorama::papermario {

std::optional<Level> readLevel(const Project& project, const FileReader& files, const Level* previous,
                               Diagnostics& diagnostics);

} // namespace diorama::papermario
