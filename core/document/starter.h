#pragma once

#include "core/engine.h"

namespace diorama {

/// Copies an engine's starter level into `folder`, over no file, and gives its manifest.
std::optional<FileId> writeStarter(const Description& description, std::string_view folder,
                                   Diagnostics& diagnostics);

} // namespace diorama
