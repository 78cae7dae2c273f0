#pragma once

#include "core/engine.h"

namespace diorama::srb2 {

std::optional<Level> readLevel(const Project& project, const FileReader& files, const Level* previous,
                               Diagnostics& diagnostics);

} // namespace diorama::srb2
