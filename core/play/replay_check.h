#pragma once

#include "core/play/replay.h"
#include "core/play/session.h"

namespace diorama {

struct ReplayResult {
    bool passed = false;
    /// Of the earliest failure. Empty if it did not get to play.
    std::optional<std::uint32_t> badFrame;
    /// The object that it was about, if it has a placement.
    std::optional<PlacementId> placement;

    explicit operator bool() const { return passed; }
};

/// Plays the replay's input, and reports each expectation that fails at its line, with its first bad frame.
/// A fault fails the replay too. `level` is needed for expectations of placements.
ReplayResult checkReplay(const Replay& replay, std::shared_ptr<const Runtime> runtime,
                         Diagnostics& diagnostics, const Level* level = nullptr,
                         const std::stop_token& stop = {});

/// Loads the level as the replay asks and checks it. A failure also says how the level has changed since
/// the replay was recorded.
ReplayResult runReplay(const Replay& replay, const Engine& engine, const Level& level,
                       const FileReader& files, Diagnostics& diagnostics, const std::stop_token& stop = {});
LoadOptions loadOptionsOf(const Replay& replay, const Description& description);

/// That at `frame` each live object has these fields as it has them now.
std::vector<Expectation> expectPresentState(const Session& session, std::uint32_t frame,
                                            std::span<const std::string> fields);

/// Of the user's own files among these, as they are now.
std::vector<Checksum> checksumsOf(std::span<const FileId> sources, const FileReader& files);

} // namespace diorama
