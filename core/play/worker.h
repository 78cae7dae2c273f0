#pragma once

#include "core/engine.h"
#include "core/play/session.h"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

namespace diorama {

using SharedFiles = std::shared_ptr<const FileReader>;

/// What compiling, surveying and checking one version of a level found.
struct Analysis {
    /// What the spans of `diagnostics` refer to.
    SharedFiles files;
    Diagnostics diagnostics;
    /// Then the survey, and any run, are of the last version that compiled.
    bool scriptsFailed = false;
    Survey survey;
    SharedFiles surveyFiles;
    /// All that the behaviours were built from.
    std::vector<FileId> sources;
};

/// A frame of a run.
struct Moment {
    /// As given to `Worker::start`.
    std::uint32_t run = 0;
    std::uint32_t number = 0;
    Stop state = Stop::EndOfFrame;
    Frame frame;
    /// The run's warnings so far, and its fault.
    Diagnostics diagnostics;
    SharedFiles files;
    std::optional<ObjectId> watched;
    std::vector<Field> watchedFields;
};

/// Whose fields a moment carries: this object, or else this placement's, or else the player's.
struct Watch {
    std::optional<ObjectId> object;
    std::optional<PlacementId> placement;
};

/// Compiles and plays a level on a thread of its own. Its methods return at once.
class Worker {
public:
    /// Called on the worker's thread.
    struct Listener {
        std::function<void(std::shared_ptr<const Analysis>)> onAnalysis;
        /// Null if there can be no run, as when no version of the scripts has compiled.
        std::function<void(std::shared_ptr<const Moment>)> onMoment;
        std::function<void(std::uint32_t frame, const Event&, const SharedFiles&)> onEvent;
    };

    Worker(const Engine& engine, Listener listener);
    ~Worker();

    /// Of several versions that wait, only the newest is built. A run goes on under it.
    /// Of `options`, only the act and the area count.
    void rebuild(std::shared_ptr<const Level> level, SharedFiles files, LoadOptions options = {});
    /// Plays frame 1, then waits for `setRunning`. The player goes to `playerStart` as soon as there is one.
    void start(std::uint32_t run, std::optional<Vec3> playerStart);
    void setRunning(bool running);
    /// Back, if negative.
    void step(int frames);
    void stop();
    /// A button that goes down and up between two frames is held for one.
    void setButtons(std::uint32_t buttons);
    void watch(Watch watch);

private:
    using Clock = std::chrono::steady_clock;
    struct Version {
        std::shared_ptr<const Level> level;
        SharedFiles files;
        LoadOptions options;
    };

    void post(std::function<void()> task);
    void loop(const std::stop_token& quit);
    /// Running out of memory, say, must not take unsaved work with it.
    void giveUp(std::string_view reason);
    void build(const Version& version);
    void analyse();
    void playDueFrames();
    void playFrame();
    void publish();
    std::stop_token cancellation();

    const Engine& engine_;
    const Listener listener_;

    std::mutex mutex_;
    std::condition_variable_any wake_;
    std::optional<Version> waiting_;
    std::deque<std::function<void()>> tasks_;
    std::stop_source cancel_;
    std::uint32_t held_ = 0;
    std::uint32_t pressed_ = 0;

    // The thread's own.
    Version newest_;
    Diagnostics compiling_;
    bool scriptsFailed_ = false;
    std::optional<Clock::time_point> analysisDue_;
    std::shared_ptr<const Analysis> analysis_ = std::make_shared<Analysis>();
    std::shared_ptr<const Runtime> runtime_;
    SharedFiles runtimeFiles_;
    std::optional<Session> session_;
    std::uint32_t run_ = 0;
    Diagnostics runDiagnostics_;
    std::optional<Clock::time_point> frameDue_;
    std::optional<Vec3> playerStart_;
    Watch watch_;

    /// Last, so that it ends before anything that it uses.
    std::jthread thread_;
};

} // namespace diorama
