#pragma once

#include "core/play/runtime.h"

namespace diorama {

enum class SwapResult : std::uint8_t {
    Adopted,   ///< the world went on under the new runtime
    Replayed,  ///< a fresh world was played with the recorded input, as far as it would go
    Cancelled, ///< nothing changed
};

/// One run of a level: a world, the input that made it, and enough snapshots to go back.
/// It belongs to one thread at a time. Replaying sends no events, and `Observer::stop` cancels it.
class Session {
public:
    /// With no snapshots, going back replays from the start.
    explicit Session(std::shared_ptr<const Runtime> runtime, std::size_t mostSnapshots = 48);

    /// Plays one frame, and drops whatever was recorded after it. Does nothing once the run has ended.
    /// A step that was stopped is a fault like any other; `seek` to the frame before recovers from it.
    Stop step(const Input& input, Observer& observer);
    /// To any frame up to `recording().size()`, or to the run's end if that comes first. False if cancelled,
    /// with nothing changed. The observer hears only of a fault.
    bool seek(std::uint32_t frame, Observer& observer);
    /// After an adoption, going back before it shows what the new runtime makes of the recorded input.
    SwapResult swapRuntime(std::shared_ptr<const Runtime> runtime, Observer& observer);

    /// How many have been played, counting one that ended in a fault.
    std::uint32_t frame() const { return run_.frame; }
    /// How the last frame ended.
    Stop state() const { return run_.state; }
    const std::shared_ptr<const Runtime>& runtime() const { return run_.runtime; }
    /// The reference lasts, but the bytes move at a seek or a swap.
    const Arena& arena() const { return run_.arena; }
    /// The input of frame 1, 2, and so on.
    std::span<const Input> recording() const { return recording_; }
    std::size_t snapshotCount() const { return run_.checkpoints.size(); }

private:
    struct Checkpoint {
        std::uint32_t frame = 0;
        std::shared_ptr<const Arena::Snapshot> world;
    };
    struct Run {
        std::shared_ptr<const Runtime> runtime;
        Arena arena;
        std::uint32_t frame = 0;
        Stop state = Stop::EndOfFrame;
        /// In order, and none later than `frame`.
        std::vector<Checkpoint> checkpoints;
    };

    void advance(Run& run, Observer& observer) const;
    void addCheckpoint(Run& run) const;
    std::optional<Run> replay(std::shared_ptr<const Runtime> runtime, std::vector<Checkpoint> checkpoints,
                              std::uint32_t frame, Observer& quiet) const;

    std::size_t mostSnapshots_;
    Run run_;
    std::vector<Input> recording_;
    /// Where the user is. A replay that faults stops short of it, and the next one comes back here.
    std::uint32_t goal_ = 0;
};

} // namespace diorama
