#pragma once

#include "core/engine.h"
#include "core/play/plotter.h"

namespace diorama {

struct RunPlan {
    /// Comes back in each `Moment`.
    std::uint32_t run = 0;
    /// The player goes here as soon as there is one.
    std::optional<Vec3> playerStart;
    /// The player takes no buttons, and is held where it is put.
    bool simulates = false;
    /// With none, frame 1 is played.
    std::vector<Input> recording;
    /// Where in the recording to begin.
    std::uint32_t frame = 1;
};

/// A run as a user sees and steers it: it makes input of what they do, and moments of the timeline.
class LiveRun {
public:
    /// Before frame 1.
    LiveRun(const Description& description, Compiled compiled, RunPlan plan);

    Timeline& timeline() { return timeline_; }
    Plotter& plotter() { return plotter_; }
    /// Takes over from the present frame.
    void play(std::uint32_t buttons, Observer& observer);
    void playRecorded(Observer& observer);
    void movePuppet(const Vec3& position);
    Moment moment(const Watch& watch);

private:
    std::optional<LiveObject> findPlayer() const;
    std::optional<Vec3> puppet() const;

    RunPlan plan_;
    Timeline timeline_;
    Plotter plotter_;
    /// Where the user put the puppet, while it is not there yet, and the frame in which that holds.
    std::optional<std::pair<std::uint32_t, Vec3>> puppetMove_;
};

} // namespace diorama
