#pragma once

#include "core/document/documents.h"
#include "core/document/open_project.h"

namespace diorama {

class Excerpts;

/// A level that is opened for one edit, with only the placements that the edit names. It makes the checks
/// that a `Workspace` does, but cannot count objects for a message: where it gives up, it has written
/// nothing, and a `Workspace` does the work or says what is wrong.
class Excerpt {
public:
    /// `indices` ascend. `diagnostics` gets what reading found, unless it gives up.
    static std::optional<Excerpt> open(const OpenRequest& request, Engines engines,
                                       std::span<const std::size_t> indices, Diagnostics& diagnostics);

    /// It has one placement for each of the indices.
    const Level& level() const { return level_; }
    /// Gives the files with the edit made, ready to save. It gives up if there is anything to report.
    std::optional<Documents> edited(const Edit& edit) &&;

private:
    Excerpt() = default;

    const Engine* engine_ = nullptr;
    const Excerpts* reader_ = nullptr;
    Documents documents_;
    Level level_;
};

} // namespace diorama
