// What the worker's thread tells the window's.
#pragma once

#include "core/play/runtime.h"

namespace diorama {

struct Hindsight;

using SharedFiles = std::shared_ptr<const FileReader>;

/// What compiling, surveying and checking one version of a level found.
struct Analysis {
    /// What the spans of `diagnostics` refer to.
    SharedFiles files;
    Diagnostics diagnostics;
    /// Then the survey, and any run, are of the last version that compiled.
    bool scriptsFailed = false;
    Survey survey;
    /// What the spans of `survey` and `runtime` refer to.
    SharedFiles surveyFiles;
    /// All that the behaviours were built from.
    std::vector<FileId> sources;
    /// The last one that compiled; null if none has.
    std::shared_ptr<const Runtime> runtime;
};

/// A frame of a run.
struct Moment {
    /// As given to `Worker::start`.
    std::uint32_t run = 0;
    std::uint32_t number = 0;
    Stop state = Stop::EndOfFrame;
    /// With the pokes that were made at this frame.
    Frame frame;
    /// The run's warnings so far, and its fault.
    Diagnostics diagnostics;
    SharedFiles files;
    std::optional<ObjectId> watched;
    std::vector<Field> watchedFields;
    /// How many frames are recorded.
    std::uint32_t length = 0;
    /// In a simulation: where the player is held.
    std::optional<Vec3> puppet;
    /// Never null in a moment that the worker made.
    std::shared_ptr<const Hindsight> hindsight;
};

/// Whose fields a moment carries: this object, or else this placement's, or else the player's.
struct Watch {
    std::optional<ObjectId> object;
    std::optional<PlacementId> placement;

    bool operator==(const Watch&) const = default;
};

struct LoggedEvent {
    std::uint32_t frame = 0;
    Event event;
    /// What its span refers to.
    SharedFiles files;
};

} // namespace diorama
