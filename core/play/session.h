#pragma once

#include "core/play/runtime.h"

namespace diorama {

/// One run of a level: a world, the input that made it, and enough snapshots to go back.
/// It belongs to one thread at a time. Seeking sends no events, and `Observer::stop` cancels it.
class Session {
public:
    /// Enough that ten minutes at 60 frames a second lose none.
    static constexpr std::size_t usualSnapshots = 1500;

    /// With no snapshots, going back replays from the start.
    explicit Session(std::shared_ptr<const Runtime> runtime, std::size_t mostSnapshots = usualSnapshots);
    /// Before frame 1 of a run that is already recorded.
    Session(std::shared_ptr<const Runtime> runtime, std::vector<Input> recording,
            std::size_t mostSnapshots = usualSnapshots);

    /// A second world of this run, at the same frame, that moves through it by itself. The two share the
    /// recording and the snapshots, so it is of no use once this one has changed either.
    Session twin() const;

    /// Plays one frame, and drops whatever was recorded after it. Does nothing once the run has ended.
    /// A step that was stopped is a fault like any other; `seek` to the frame before recovers from it.
    Stop step(const Input& input, Observer& observer);
    /// Plays the next frame as it is recorded, if it is.
    Stop stepRecorded(Observer& observer);
    /// Replaces the pokes of the next frame, which must be recorded. Later input stays.
    void setNextPokes(std::vector<Poke> pokes);
    /// To any frame up to `recording().size()`, or to the run's end if that comes first. False if cancelled,
    /// with nothing changed. The observer hears only of a fault.
    bool seek(std::uint32_t frame, Observer& observer);

    /// The world goes on under another runtime. False, with nothing changed, if that cannot take it over.
    /// Going back before an adoption shows what the new runtime makes of the recorded input.
    bool adopt(std::shared_ptr<const Runtime> runtime);

    /// How many have been played, counting one that ended in a fault.
    std::uint32_t frame() const { return frame_; }
    /// How the last frame ended.
    Stop state() const { return state_; }
    /// The frame of the last adoption, or 0.
    std::uint32_t adoptedAt() const;
    const std::shared_ptr<const Runtime>& runtime() const;
    /// The reference lasts, but the bytes move at a seek.
    const Arena& arena() const { return arena_; }
    /// The input of frame 1, 2, and so on.
    std::span<const Input> recording() const;
    std::size_t snapshotCount() const;
    std::size_t snapshotBytes() const;

private:
    struct Past;

    /// With an empty world.
    explicit Session(std::shared_ptr<Past> past);

    std::shared_ptr<Past> past_;
    Arena arena_;
    std::uint32_t frame_ = 0;
    Stop state_ = Stop::EndOfFrame;
};

} // namespace diorama
