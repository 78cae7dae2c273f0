#pragma once

#include "core/engine.h"

namespace diorama {

class Workspace;

/// The player, what stands in for terrain, and what pulls toward it.
bool isStage(const Placement& placement, const Workspace& workspace, const Survey& survey);

/// Copies an engine's starter level into `folder`, over no file, and gives its manifest.
std::optional<FileId> writeStarter(const Description& description, std::string_view folder,
                                   Diagnostics& diagnostics);

/// The starter's scripts and ground, with none of its objects but the player, and none of its tests.
std::optional<FileId> writeEmptyLevel(const Engine& engine, std::string_view folder,
                                      Diagnostics& diagnostics);

} // namespace diorama
