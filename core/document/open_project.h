#pragma once

#include "core/engine.h"

namespace diorama {

/// What the user named. Paths may be relative to the working folder.
struct OpenRequest {
    /// Manifests, native files and folders, in any mix.
    std::vector<std::string> paths;
    /// Empty to let the files tell.
    std::string engine;
    /// Searched before a manifest's own.
    std::vector<std::string> includePaths;
    /// Each replaces a manifest's define of the same name.
    std::vector<std::string> defines;
    std::string root;
    /// In place of a manifest's own.
    std::string map;
};

struct OpenedProject {
    const Engine* engine = nullptr;
    Project project;
};

std::optional<OpenedProject> openProject(const OpenRequest& request, Engines engines, Reach reach,
                                         const FileReader& files, Diagnostics& diagnostics);

/// In any letter case. Null if there is none.
const Engine* findEngine(Engines engines, std::string_view id);
/// A message that lists the engines there are.
std::string unknownEngineMessage(Engines engines, std::string_view id);

} // namespace diorama
