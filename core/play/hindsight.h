// What is known of a run beyond the frame that it is at.
#pragma once

#include "core/play/budget_peaks.h"
#include "core/play/moment.h"
#include "core/play/shared_log.h"

namespace diorama {

/// Tells an object from others, even once it is gone.
struct Identity {
    ObjectId id = 0;
    std::optional<PlacementId> placement;
    std::string type;

    bool isWatchedBy(const Watch& watch) const {
        return watch.object ? id == watch.object : placement && placement == watch.placement;
    }
};

struct TimeMark {
    enum class Kind : std::uint8_t { Spawn, Death, Hit, State };

    std::uint32_t frame = 0;
    Kind kind = Kind::Spawn;
    Identity subject;
    /// Its spawner, or what hit it.
    std::optional<Identity> cause;
    /// The new state, or the engine's words for the hit.
    std::string text;
};

/// Where an object is in each of a row of frames; nowhere while it does not exist.
using Route = std::vector<std::optional<Vec3>>;

struct Trail {
    Identity owner;
    bool isWatched = false;
    std::uint32_t firstFrame = 1;
    Route route;
    /// Before the past was changed. Empty if it was the same.
    Route former;
};

struct Plot {
    std::string field;
    /// One for each frame, up to the present one.
    std::vector<float> values;
};

struct Peaks {
    /// The pool comes first.
    std::vector<BudgetPeak> budgets;
    /// At the pool's peak.
    std::optional<BusiestSpawner> spawner;
};

struct Hindsight {
    SharedLog<Input> recording;
    /// The marks and events reach this far: less than the recording while the rest is being played again, or
    /// if the run now ends sooner.
    std::uint32_t known = 0;
    /// How frame `known` ends.
    Stop ending = Stop::EndOfFrame;
    SharedLog<TimeMark> marks;
    SharedLog<LoggedEvent> events;
    Peaks peaks;
    /// As the moment was made.
    Watch watch;
    /// Whether there is a run from before an edit to compare with.
    bool compares = false;
    std::vector<Trail> trails;
    std::vector<Plot> plots;
};

} // namespace diorama
