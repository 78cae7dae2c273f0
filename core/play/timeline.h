#pragma once

#include "core/play/chronicle.h"
#include "core/play/player.h"

namespace diorama {

/// A runtime, with what is known of the level that it was made from.
struct Compiled {
    std::shared_ptr<const Runtime> runtime;
    /// What its spans refer to.
    SharedFiles files;
    PlayerSign player;
};

/// Asked between frames; true gives the work up.
using GiveUp = std::function<bool()>;

/// A session that knows what happens in it, and whose past can be changed. Its chronicle always reaches the
/// present frame; a scout, a second world, takes it on through the rest of the recording.
class Timeline {
public:
    /// Trails reach `trailFrames` before and after the present.
    Timeline(Compiled compiled, std::vector<Input> recording, std::uint32_t trailFrames);

    const Session& session() const { return session_; }
    const SharedFiles& files() const { return compiled_.files; }
    const PlayerSign& player() const { return compiled_.player; }
    std::uint32_t frame() const { return session_.frame(); }
    std::uint32_t length() const { return static_cast<std::uint32_t>(session_.recording().size()); }
    /// Counts the changes to frames that were already played.
    std::uint32_t revision() const { return revision_; }

    /// Takes over: plays one frame, after the pokes that were made at this one, and drops what followed.
    void play(Input input, Observer& observer);
    /// Plays the next frame as it is recorded, if it is.
    void playRecorded(Observer& observer);
    /// False if it was given up, and is where it was.
    bool seek(std::uint32_t frame, const GiveUp& givesUp);
    /// Made at this frame, ahead of the next. Recorded input after it stays. Of a row of moves of one
    /// object only the last is kept.
    void poke(const Poke& poke);
    /// Those that were made at this frame, which the session's world does not have yet.
    std::span<const Poke> pokes() const;

    /// As `Session::adopt`, and only at the end of the recording.
    bool adopt(const Compiled& compiled);
    /// Plays the recording again under another runtime. The run as it was is kept to compare with, unless
    /// this continues an edit whose beginning is kept already. False if it was given up, with nothing
    /// changed.
    bool rewrite(const Compiled& compiled, bool continuesEdit, const GiveUp& givesUp);

    bool isCharted() const {
        return chronicle_.known() >= length() || chronicle_.ending() != Stop::EndOfFrame;
    }
    /// Takes the chronicle on to this frame, or to the end. False if it was given up.
    bool chart(std::uint32_t frame, const GiveUp& givesUp);

    Diagnostics diagnostics() const { return chronicle_.diagnosticsUpTo(frame()); }
    /// All but its plots.
    Hindsight hindsight(const Watch& watch) const;

private:
    /// `step` plays one frame of `world`, which is at the end of the chronicle.
    void record(const Session& world, Observer& observer, const std::function<void(Observer&)>& step);
    bool replayTo(std::uint32_t frame, const Compiled& compiled, bool continuesEdit, const GiveUp& givesUp);
    void forgetFuture();

    Compiled compiled_;
    Session session_;
    std::uint32_t trailFrames_;
    /// Where the user is. A replay that faults stops short of it, and the next one comes back here.
    std::uint32_t goal_ = 0;
    std::uint32_t revision_ = 0;
    /// The session's, in a form that can be handed out.
    SharedLog<Input> recording_;
    /// Made at the last frame, so there is no input yet to hold them.
    std::vector<Poke> lastPokes_;
    Chronicle chronicle_;
    std::optional<Session> scout_;
    std::optional<Tracks> former_;
    /// The frame of the poke that `former_` is from before.
    std::optional<std::uint32_t> pokedAt_;
};

} // namespace diorama
