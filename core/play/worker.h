#pragma once

#include "core/play/analyser.h"
#include "core/play/live_run.h"

#include <chrono>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

namespace diorama {

enum class Pace : std::uint8_t {
    Paused,
    Playing,   ///< with the user's buttons, in place of whatever was recorded
    Replaying, ///< as it is recorded, and pauses at the end of that
};

/// Compiles and plays a level on a thread of its own. Its methods return at once.
class Worker {
public:
    /// Called on the worker's thread.
    struct Listener {
        std::function<void(std::shared_ptr<const Analysis>)> onAnalysis;
        /// Null if there can be no run, as when no version of the scripts has compiled.
        std::function<void(std::shared_ptr<const Moment>)> onMoment;
        /// Of the frames that the user watches.
        std::function<void(const LoggedEvent&)> onEvent;
        std::function<void()> onReplayEnd;
        /// `isBusy` may have changed.
        std::function<void()> onBusy;
    };

    /// The debugger sees the frames that the user watches, and no others.
    Worker(const Engine& engine, Listener listener, std::shared_ptr<Debugger> debugger);
    ~Worker();

    /// Of several versions that wait, only the newest is built. A run that is playing goes on under it, and
    /// any other is played again.
    void rebuild(Version version);
    /// Then waits for `setPace`.
    void start(RunPlan plan);
    void setPace(Pace pace);
    /// 1 is the engine's own.
    void setSpeed(double speed);
    /// Back, if negative. Forward it follows the recording as far as that goes, unless a button is held.
    void step(int frames);
    void seek(std::uint32_t frame);
    void stop();
    /// A button that goes down and up between two frames is held for one.
    void setButtons(std::uint32_t buttons);
    void poke(Poke poke);
    void movePuppet(const Vec3& position);
    void watch(Watch watch);
    void plot(std::vector<std::string> fields);

    /// Whether a compile, a survey, a seek or a replay is under way or waiting.
    bool isBusy() const;
    /// Gives all of those up.
    void cancel();

private:
    using Clock = std::chrono::steady_clock;
    /// In the order of how much they ask: from `Urgent` on, a task lets a parked frame go, and from `Long` on
    /// it makes the worker busy.
    enum class Need : std::uint8_t { Patient, Urgent, Long, Seek };
    struct Task {
        Need need = Need::Patient;
        std::function<void()> run;
    };

    void post(Need need, std::function<void()> run);
    /// The caller holds the mutex.
    bool isWaitedFor(Need atLeast) const;
    void loop(const std::stop_token& quit);
    void work(std::optional<Version> version, std::size_t tasks);
    /// Running out of memory, say, must not take unsaved work with it.
    void giveUp(std::string_view reason);
    void compile(Version version);
    /// Brings the run under the last runtime that compiled.
    void catchUp(bool mayAdopt);
    void begin(RunPlan plan);
    void goTo(std::uint32_t frame);
    void playDueFrames();
    bool stepTakesOver();
    void playFrame(bool takesOver);
    void chartAWhile();
    bool hasUncharted();
    void publish();
    /// Gives up when cancelled, and when it has taken a while and is out of date anyway.
    GiveUp untilOutdated();

    const Engine& engine_;
    const Listener listener_;
    const std::shared_ptr<Debugger> debugger_;

    mutable std::mutex mutex_;
    std::condition_variable_any wake_;
    std::optional<Version> waiting_;
    std::deque<Task> tasks_;
    /// Of the present turn of the loop: the first for compiling and surveying, the other for the run.
    std::stop_source buildStop_, runStop_;
    bool isWorking_ = false;
    int stopsWaiting_ = 0;
    Pace wantedPace_ = Pace::Paused;
    std::uint32_t held_ = 0;
    std::uint32_t pressed_ = 0;

    // The thread's own.
    std::stop_token quit_, buildToken_, runToken_;
    Analyser analyser_{engine_};
    std::optional<Clock::time_point> analysisDue_;
    std::optional<LiveRun> run_;
    /// The edit that the run was last played again for.
    std::optional<std::uint32_t> replayedEdit_;
    Pace pace_ = Pace::Paused;
    double speed_ = 1;
    std::optional<Clock::time_point> frameDue_;
    bool chartsAhead_ = true;
    bool hasNews_ = false;
    Watch watch_;
    std::vector<std::string> plotted_;

    /// Last, so that it ends before anything that it uses.
    std::jthread thread_;
};

} // namespace diorama
