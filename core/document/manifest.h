#pragma once

#include "core/base/diagnostics.h"
#include "core/document/patch.h"
#include "core/document/project.h"

#include <span>

namespace diorama {

inline constexpr std::string_view manifestExtension = ".diorama";

/// A listed file that does not exist is an error at its line.
std::optional<Project> readManifest(FileId manifest, const FileReader& files, Diagnostics& diagnostics);

/// With paths relative to where `manifest` will be.
std::string manifestText(const Project& project, FileId manifest);

/// Makes the manifest list `meshes`, and leaves the rest of it, with the meshes that stay, as it is.
/// `project` is what it says now.
Patches patchMeshes(const Project& project, const std::vector<MeshUse>& meshes, const FileReader& files);

/// The element of each of `Project::blocks`.
std::vector<Span> blockSpans(const Project& project, const FileReader& files);
/// `blocks` has an entry for each of the project's, empty to remove it, and then those to add.
Patches patchBlocks(const Project& project, std::span<const std::optional<Block>> blocks,
                    const FileReader& files);
Patches patchRunCommand(const Project& project, const std::string& command, const FileReader& files);

/// Whether a project may name `path`: a file or a folder. Reports why not.
bool checkExists(FileId path, Span namedAt, const FileReader& files, Diagnostics& diagnostics);

} // namespace diorama
