#pragma once

#include "core/engine.h"
#include "core/play/moment.h"

#include <QElapsedTimer>
#include <QObject>

namespace diorama {
class Worker;
struct RunPlan;
} // namespace diorama

namespace diorama::editor {

enum class PlayMode : std::uint8_t { Stopped, Playing, Paused };

/// The worker, as the window's thread sees it.
class Preview : public QObject {
    Q_OBJECT

public:
    explicit Preview(const Engine& engine);
    ~Preview() override;

    /// The rebuilds from here on are one edit, whose trails are compared with the run before it. A call
    /// soon after one with the same key, which is not empty, continues that edit.
    void beginEdit(const std::string& mergeKey = {});
    void rebuild(std::shared_ptr<const Level> level, SharedFiles files, LoadOptions options);
    const Analysis& analysis() const { return *analysis_; }
    /// Whether `analysis()` is of the files as they are now.
    bool isUpToDate() const { return analysis_->files == newestFiles_; }
    /// Whether a compile, a survey, a seek or a replay is under way.
    bool isBusy() const { return isBusy_; }
    void cancelWork();

    /// Paused, too, while the debugger holds a frame up.
    PlayMode mode() const { return mode_; }
    /// Null while stopped, and until a run's first frame.
    const std::shared_ptr<const Moment>& moment() const { return moment_; }
    /// These start again, even in play. Runs have seed 0 and the stand-in player.
    void play(std::optional<Vec3> playerStart = std::nullopt);
    /// The player takes no buttons, and stays where `movePuppet` puts it.
    void simulate();
    /// Paused at that frame.
    void playRecording(std::vector<Input> recording, std::uint32_t frame);
    /// As `play` or `simulate` last started it.
    void restart();
    void stop();
    bool isSimulating() const { return mode_ != PlayMode::Stopped && simulates_; }

    /// Going on takes over: what was recorded after this frame is dropped.
    void setPaused(bool paused);
    /// Goes on as it is recorded, or from frame 1 if it is at the end, and pauses at the end.
    void replay();
    bool isReplaying() const { return mode_ == PlayMode::Playing && replays_; }
    /// Pauses. While stopped, it starts a run, whose first frame counts.
    void step(int frames);
    /// Pauses.
    void seek(std::uint32_t frame);
    /// 1 is the engine's own.
    double speed() const { return speed_; }
    void setSpeed(double speed);
    /// The input of each frame of the run, as of `moment()`; also of those after it.
    std::vector<Input> recording() const;

    /// The keyboard's and the gamepad's, which add up.
    void setButtons(std::uint32_t buttons);
    void setGamepadButtons(std::uint32_t buttons);
    /// It is recorded with the next frame's input, and shows at once.
    void poke(Poke poke);
    void movePuppet(const Vec3& position);
    void watch(const Watch& watch);
    /// Which of the watched object's fields `Hindsight::plots` has.
    void plot(std::vector<std::string> fields);
    Debugger& debugger() { return *debugger_; }
    const Debugger& debugger() const { return *debugger_; }

Q_SIGNALS:
    void analysisChanged();
    /// Also `isSimulating`, `isReplaying` and `speed`.
    void modeChanged();
    void momentChanged();
    void busyChanged();
    /// It has parked, or gone on.
    void debuggerChanged();
    /// In the frames that were just played. `Hindsight::events` has those of the whole run.
    void eventsHappened(const std::vector<LoggedEvent>& events);
    void started();
    void couldNotStart();
    /// The run has just met a fault, or its end.
    void ended();

private:
    struct Mail;
    struct Mailbox;

    void send(const std::function<void(Mail&)>& write);
    void receive();
    void show(const std::shared_ptr<const Moment>& moment);
    void begin(RunPlan plan);
    void run(bool replays);
    void setWantedMode(PlayMode mode);
    void setBusy(bool isBusy);
    /// After a request: only the mail can say that the work is over.
    void noteWork();

    std::shared_ptr<const Analysis> analysis_ = std::make_shared<Analysis>();
    std::shared_ptr<const Moment> moment_;
    SharedFiles newestFiles_;
    std::uint32_t edit_ = 0;
    std::string editKey_;
    QElapsedTimer editClock_;
    PlayMode mode_ = PlayMode::Stopped;
    /// What it is when the debugger is not parked.
    PlayMode wantedMode_ = PlayMode::Stopped;
    std::uint32_t run_ = 0;
    std::optional<Vec3> playerStart_;
    bool simulates_ = false;
    bool replays_ = false;
    bool isBusy_ = false;
    double speed_ = 1;
    std::uint32_t keyButtons_ = 0;
    std::uint32_t gamepadButtons_ = 0;
    std::unique_ptr<Mailbox> mailbox_;
    std::shared_ptr<Debugger> debugger_;
    /// Last, so that its thread ends before anything that it uses.
    std::unique_ptr<Worker> worker_;
};

} // namespace diorama::editor
