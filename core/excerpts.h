#pragma once

#include "core/engine.h"

namespace diorama {

/// An `Engine` also derives from this where most of the cost of a large level is in its placements.
class Excerpts {
public:
    /// As `Engine::read`, reporting the same and failing where that does, but the level has only the
    /// placements with these indices, which ascend, and is good only for `Engine::patch`. Also empty, with no
    /// error, where these files are always read whole.
    virtual std::optional<Level> readExcerpt(const Project& project, const FileReader& files,
                                             std::span<const std::size_t> indices,
                                             Diagnostics& diagnostics) const = 0;
    /// Whether `Engine::read` would still give a level, now that `files` have had the patches of an excerpt.
    virtual bool staysReadable(const Level& excerpt, const Patches& patches,
                               const FileReader& files) const = 0;

protected:
    ~Excerpts() = default;
};

} // namespace diorama
