#pragma once

#include "core/play/tracks.h"

namespace diorama {

/// What happened in a run, from frame 1 to `known()`. Past a limit the oldest entries are forgotten.
class Chronicle {
public:
    /// The frame after `known()`, as it ended.
    void add(const Frame& frame, Stop state, std::span<const LoggedEvent> events,
             const Diagnostics& diagnostics);
    /// `present` is how the frame `number` ended.
    void dropAfter(std::uint32_t number, const Frame& present);
    /// For when their spans no longer mean anything.
    void dropDiagnostics() { diagnostics_.clear(); }

    std::uint32_t known() const { return known_; }
    Stop ending() const { return ending_; }
    const Tracks& tracks() const { return tracks_; }
    Tracks takeTracks() && { return std::move(tracks_); }
    /// Each once.
    Diagnostics diagnosticsUpTo(std::uint32_t frame) const;
    /// Fills in what a chronicle knows.
    void describe(Hindsight& hindsight) const;

private:
    void markChanges(const Frame& frame);
    void notePeaks(const Frame& frame);
    void remember(const Frame& frame);
    std::optional<Identity> identityOf(std::optional<ObjectId> object) const;

    std::uint32_t known_ = 0;
    Stop ending_ = Stop::EndOfFrame;
    Tracks tracks_;
    SharedLog<TimeMark> marks_;
    SharedLog<LoggedEvent> events_;
    /// With the frame that first gave it.
    std::vector<std::pair<std::uint32_t, Diagnostic>> diagnostics_;
    /// It cannot go back, so it starts afresh where the future was dropped.
    BudgetPeaks follower_;
    /// From each frame that set a new one.
    std::vector<std::pair<std::uint32_t, Peaks>> peaks_;
    /// The objects of frame `known_`, in order, with their states.
    std::vector<std::pair<ObjectId, std::string>> living_;
};

} // namespace diorama
